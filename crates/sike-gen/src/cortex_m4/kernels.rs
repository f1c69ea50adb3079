//! The kernels, put together from strips and chains.

use super::block::{Action, Block, Slot, Word};
use super::shape::Shape;
use super::strips::{Rows, Sum};
use crate::{Kernel, Modulus, layout::PARTS};

/// Up to this many words, every product is spelled out. Above it, products with their reduction are
/// subroutines, which keeps a KEM without tables within 56 KiB of flash.
const MAX_UNROLLED_WORDS: usize = 16;

const MUL_PARTS: [&str; 2] =
    ["The real part: (k + (b0 − b1 + 4p)a0)/R.", "The imaginary part: (k + (b0 + b1)a1)/R."];
const SQUARE_PARTS: [&str; 2] =
    ["The real part: (a0 − a1 + 4p)(a0 + a1)/R.", "The imaginary part: 2a0·a1/R."];

/// Where a subroutine keeps its return address.
pub(super) const RETURN_SLOT: usize = 0;

/// A kernel before scheduling.
pub(super) struct Program {
    /// The subroutine is called between each of these and the next.
    pub(super) blocks: Vec<Block>,
    /// Its name and code. It works in its caller's frame.
    pub(super) subroutine: Option<(&'static str, Block)>,
    /// The words of the frame that have been given out. Temporaries go above them.
    pub(super) frame: usize,
}

struct Builder<'a> {
    modulus: &'a Modulus,
    shape: &'a Shape,
    /// The words of a field element.
    words: usize,
    has_subroutine: bool,
    block: Block,
    program: Program,
}

fn has_subroutine(modulus: &Modulus, kernel: Kernel) -> bool {
    matches!(kernel, Kernel::Mul | Kernel::Fp2Mul | Kernel::Fp2Square)
        && 2 * modulus.limbs() > MAX_UNROLLED_WORDS
}

/// The kernel to choose the shape for: `Mul` borrows the subroutine of the busier `Fp2Square`.
pub(super) fn shape_owner(modulus: &Modulus, kernel: Kernel) -> Kernel {
    if kernel == Kernel::Mul && has_subroutine(modulus, kernel) {
        Kernel::Fp2Square
    } else {
        kernel
    }
}

pub(super) fn program(modulus: &Modulus, kernel: Kernel, shape: &Shape) -> Program {
    let has_subroutine = has_subroutine(modulus, kernel);
    let frame = if has_subroutine { RETURN_SLOT + 1 } else { 0 };
    let mut builder = Builder {
        modulus,
        shape,
        words: 2 * modulus.limbs(),
        has_subroutine,
        block: Block::default(),
        program: Program { blocks: Vec::new(), subroutine: None, frame },
    };
    builder.kernel(kernel);
    builder.program.blocks.push(builder.block);
    builder.program
}

fn behind(pointer: Slot, len: usize) -> Vec<Word> {
    (0..len).map(|index| Word::Behind(pointer, index)).collect()
}

fn halves(words: &[Word]) -> [&[Word]; 2] {
    words.split_at(words.len() / 2).into()
}

impl Builder<'_> {
    fn kernel(&mut self, kernel: Kernel) {
        let [out, a, b] = self.receive(kernel);
        match kernel {
            Kernel::Add | Kernel::Fp2Add => self.block.add(&out, &a, &b),
            Kernel::Sub | Kernel::Fp2Sub => {
                let (words, offset) = (self.words, self.constant(2, 0));
                let parts = out.chunks(words).zip(a.chunks(words)).zip(b.chunks(words));
                for (((out, a), b), part) in parts.zip(PARTS) {
                    if kernel == Kernel::Fp2Sub {
                        self.block.phase(part);
                    }
                    self.block.subtract(out, [a, b], &offset, None);
                }
            }
            Kernel::Fold => self.block.fold(&out, &a, &self.constant(-2, 0)),
            Kernel::Mul if self.has_subroutine => {
                let rows = self.rows();
                self.call(&out, &rows, &[&b], None, |block, _| {
                    block.phase("a·b/R in the subroutine, with a copy of a as its rows.");
                    block.copy(&rows, &a);
                });
            }
            Kernel::Mul => self.montgomery(&out, Rows::new(&a, self.shape.cached_rows), &b, None),
            Kernel::Square => {
                let (doubled, mut sum) = (self.rows(), Sum::zero(2 * self.words));
                self.block.square(&mut sum, &a, &doubled, &self.shape.product);
                self.reduce(&out, sum);
            }
            Kernel::Reduce => self.reduce(&out, Sum::of(&a)),
            Kernel::Fp2Mul => self.fp2_mul(&out, halves(&a), halves(&b)),
            Kernel::Fp2Square => self.fp2_square(&out, halves(&a)),
        }
    }

    /// The words of the result and of the operands.
    fn receive(&mut self, kernel: Kernel) -> [Vec<Word>; 3] {
        let pointers = [(); 3].map(|()| self.block.define(Action::Receive, &[]));
        let b_parts = if kernel.is_binary() { kernel.operand_parts() } else { 0 };
        let parts = [kernel.result_parts(), kernel.operand_parts(), b_parts];
        std::array::from_fn(|i| {
            let slot = self.slot();
            if parts[i] > 0 {
                self.block.store(Word::In(slot), pointers[i]);
            }
            behind(slot, parts[i] * self.words)
        })
    }

    /// With k = b1(a0 − a1), the halves are k + a0(b0 − b1) and k + a1(b0 + b1). Nothing
    /// double-width is subtracted, and the rows absorb k as they go.
    fn fp2_mul(&mut self, out: &[Word], [a0, a1]: [&[Word]; 2], [b0, b1]: [&[Word]; 2]) {
        let (offset, rows) = (self.constant(4, 0), self.rows());
        self.block.phase("a0 − a1 + 4p.");
        self.block.subtract(&rows, [a0, a1], &offset, None);
        self.block.phase("The shared product: k = (a0 − a1 + 4p)b1.");
        let k = self.allocate(2 * self.words);
        let mut sum = Sum::zero(k.len()).ending_in(&k);
        self.block.product(&mut sum, Rows::new(&rows, 0), b1, &self.shape.product);

        if self.has_subroutine {
            return self.call(out, &rows, &[a0, a1], Some(&k), |block, half| {
                block.phase(MUL_PARTS[half]);
                match half {
                    0 => block.subtract(&rows, [b0, b1], &offset, None),
                    _ => block.add(&rows, b0, b1),
                }
            });
        }
        let ([real, imaginary], difference, sum) = (halves(out), self.rows(), self.rows());
        self.block.phase("b0 − b1 + 4p and b0 + b1.");
        self.block.subtract(&difference, [b0, b1], &offset, Some(&sum));
        self.block.phase(MUL_PARTS[0]);
        self.montgomery(real, Rows::new(&difference, 0), a0, Some(&k));
        self.block.phase(MUL_PARTS[1]);
        self.montgomery(imaginary, Rows::new(&sum, 0), a1, Some(&k));
    }

    /// The halves are (a0 + a1)(a0 − a1) and 2a0·a1.
    fn fp2_square(&mut self, out: &[Word], [a0, a1]: [&[Word]; 2]) {
        let ([real, imaginary], offset, rows) = (halves(out), self.constant(4, 0), self.rows());
        self.block.phase("a0 − a1 + 4p and a0 + a1.");
        if self.has_subroutine {
            // The sum waits in the result, which leaves the frame the same as that of `Mul`.
            self.block.subtract(&rows, [a0, a1], &offset, Some(imaginary));
            return self.call(out, &rows, &[imaginary, a1], None, |block, half| {
                block.phase(SQUARE_PARTS[half]);
                if half == 1 {
                    block.add(&rows, a0, a0);
                }
            });
        }
        let (sum, doubled) = (self.allocate(self.words), self.rows());
        self.block.subtract(&rows, [a0, a1], &offset, Some(&sum));
        self.block.phase(SQUARE_PARTS[0]);
        self.montgomery(real, Rows::new(&rows, 0), &sum, None);
        self.block.phase(SQUARE_PARTS[1]);
        self.block.add(&doubled, a0, a0);
        self.montgomery(imaginary, Rows::new(&doubled, 0), a1, None);
    }

    /// [`Self::montgomery`] as a subroutine, for each part of `out` once `fill_rows` has run for it.
    fn call(
        &mut self,
        out: &[Word],
        rows: &[Word],
        columns: &[&[Word]],
        addend: Option<&[Word]>,
        fill_rows: impl Fn(&mut Block, usize),
    ) {
        let (to_out, to_columns) = (self.slot(), self.slot());
        for (part, out) in out.chunks(self.words).enumerate() {
            fill_rows(&mut self.block, part);
            self.block.phase("Point the subroutine to its result and its second factor.");
            self.block.point(to_out, out[0]);
            self.block.point(to_columns, columns[part][0]);
            self.program.blocks.push(std::mem::take(&mut self.block));
        }
        let (out, columns) = (behind(to_out, self.words), behind(to_columns, self.words));
        self.montgomery(&out, Rows::new(rows, 0), &columns, addend);
        let name = if addend.is_some() { "montgomery_with_addend" } else { "montgomery" };
        self.program.subroutine = Some((name, std::mem::take(&mut self.block)));
    }

    /// out = (addend + rows·columns)/R.
    fn montgomery(&mut self, out: &[Word], rows: Rows, columns: &[Word], addend: Option<&[Word]>) {
        let mut sum = addend.map_or(Sum::zero(2 * self.words), Sum::of);
        self.block.product(&mut sum, rows, columns, &self.shape.product);
        self.reduce(out, sum);
    }

    fn reduce(&mut self, out: &[Word], sum: Sum) {
        let successor = &self.constant(1, 1)[self.modulus.zero_bits() / 32..];
        let rows: Vec<Word> =
            successor.iter().map(|&word| Word::In(Slot::Constant(word))).collect();
        let rows = Rows::new(&rows, self.shape.cached_constants);
        self.block.reduce(&mut sum.ending_in(out), rows, &self.shape.reduction);
    }

    /// The words of `multiple`·p + `offset`.
    fn constant(&self, multiple: i64, offset: i64) -> Vec<u32> {
        let limbs = self.modulus.constant(multiple, offset);
        limbs.into_iter().flat_map(|limb| [limb as u32, (limb >> 32) as u32]).collect()
    }

    fn frame_slot(&mut self) -> Slot {
        self.program.frame += 1;
        Slot::Frame(self.program.frame - 1)
    }

    /// A place that lasts to the end of the kernel.
    fn slot(&mut self) -> Slot {
        if self.has_subroutine { self.frame_slot() } else { self.block.temporary() }
    }

    fn allocate(&mut self, len: usize) -> Vec<Word> {
        (0..len).map(|_| Word::In(self.slot())).collect()
    }

    /// Room for a computed factor that every strip will read.
    fn rows(&mut self) -> Vec<Word> {
        let slots =
            (0..self.words).map(|i| match (i < self.shape.cached_rows, self.has_subroutine) {
                (true, true) => Slot::Fpu(i),
                (true, false) => self.block.temporary(),
                (false, _) => self.frame_slot(),
            });
        slots.map(Word::In).collect()
    }
}
