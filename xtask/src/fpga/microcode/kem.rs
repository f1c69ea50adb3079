//! KeyGen, Encaps and Decaps as programs of the controller.

use super::assembler::{Assembler, Span};
use super::encoding::{ByteOperation, Command, Slot};
use super::formula::{Degree, Formula};
use super::layout::{CONSTANTS, Layout, Secret, ZEROS};
use super::library::Library;
use super::walk::Walk;

/// x(P), x(Q) and x(P − Q).
type Basis = [Slot; 3];

pub(super) struct Program<'a> {
    code: Assembler<'a>,
    layout: &'a Layout,
    starting_two: Basis,
    starting_three: Basis,
}

impl<'a> Program<'a> {
    /// Every program starts by reading its constants.
    pub(super) fn new(library: &'a mut Library, layout: &'a Layout) -> Self {
        let mut code = Assembler::new(library);
        code.point(CONSTANTS, 0, false);
        code.call(&[Formula::SetUp], &[]);
        let (starting_two, starting_three) = (code.slots(), code.slots());
        let mut program = Self { code, layout, starting_two, starting_three };
        let bases = [starting_two, starting_three];
        program.read(layout.elements, bases.as_flattened(), &[Formula::ReadInverseRadix]);
        program
    }

    pub(super) fn key_generation(mut self) -> Vec<Command> {
        let images = self.starting_two;
        self.walk(self.layout.three, [(self.starting_three, &images)]);
        self.make_affine(&images);
        self.write(self.layout.public_key, &images);
        self.code.finish()
    }

    pub(super) fn encapsulation(mut self) -> Vec<Command> {
        let layout = self.layout;
        self.code.hash(&[layout.message, layout.public_key], ZEROS, layout.two.scalar);
        let key = self.code.slots();
        self.read(layout.public_key.address, &key, &[]);

        let images @ [p, q, p_minus_q] = self.starting_three;
        let [_, curve] = self.walk(layout.two, [(self.starting_two, &images), (key, &[])]);
        self.code.call(&[Formula::Invariant], &[curve]);
        self.make_affine(&[p, q, p_minus_q, curve]);
        self.write(layout.c0, &images);
        self.write(layout.invariant, &[curve]);

        self.code.hash(&[layout.invariant], layout.message.address, layout.c1);
        self.finish_with_shared_secret()
    }

    pub(super) fn decapsulation(mut self) -> Vec<Command> {
        let layout = self.layout;
        let c0: Basis = self.code.slots();
        self.read(layout.c0.address, &c0, &[]);
        self.validate(c0);
        // The secret scalar meets honest points only, and a rejection takes no less time.
        self.code.wait();
        self.pairwise(Formula::Substitute, self.starting_three, c0);

        let basis = self.copy(c0);
        let [curve] = self.walk(layout.three, [(basis, &[])]);
        self.code.call(&[Formula::Invariant], &[curve]);
        self.make_affine(&[curve]);
        self.write(layout.invariant, &[curve]);
        self.code.hash(&[layout.invariant], layout.c1.address, layout.message);

        self.code.hash(&[layout.message, layout.public_key], ZEROS, layout.two.scalar);
        let images = self.starting_three;
        self.walk(layout.two, [(self.starting_two, &images)]);
        // The bytes of c0 are canonical, so equal points mean equal bytes, without an inversion.
        self.pairwise(Formula::RequireEqual, images, c0);
        self.code.bytes(ByteOperation::Substitute, layout.rejection_secret.address, layout.message);
        self.finish_with_shared_secret()
    }

    fn finish_with_shared_secret(mut self) -> Vec<Command> {
        let Layout { message, c0, c1, shared_secret, .. } = *self.layout;
        self.code.hash(&[message, c0, c1], ZEROS, shared_secret);
        self.code.finish()
    }

    /// Rejects c0 unless its coordinates are below p, and P and Q generate the 3-torsion.
    fn validate(&mut self, c0: Basis) {
        let Layout { recoded, c0: bytes, e3, .. } = *self.layout;
        let copy = self.copy(c0);
        self.write(recoded, &copy);
        self.code.bytes(ByteOperation::Compare, bytes.address, recoded);

        let [curve, p, q] = copy;
        let triple_both = [Formula::Multiply(Degree::Three); 2];
        self.code.call(&[Formula::CurveOfBasis], &[c0[0], c0[1], c0[2], curve]);
        self.code.call(&triple_both, &[curve, c0[0], p, curve, c0[1], q]);
        self.code.repeat(&triple_both, &[curve, p, p, curve, q, q], e3 - 2);
        let order = Formula::RequireOrderThree;
        self.code.call(
            &[Formula::RequireSmooth, order, order, Formula::RequireDifferent],
            &[curve, curve, p, curve, q, p, q],
        );
        self.code.release(&copy);
    }

    /// Walks from each basis, which it uses up, with the points to carry. Returns the last curves.
    fn walk<const N: usize>(&mut self, secret: Secret, starts: [(Basis, &[Slot]); N]) -> [Slot; N] {
        let curves: [Slot; N] = self.code.slots();
        let (mut ladders, mut walks) = (Vec::new(), Vec::new());
        for (([p, q, p_minus_q], carried), curve) in starts.into_iter().zip(curves) {
            self.code.call(&[Formula::CurveOfBasis], &[p, q, p_minus_q, curve]);
            ladders.extend([curve, q, p, p_minus_q]);
            self.code.release(&[q, p_minus_q]);
            walks.push(Walk { curve, generator: p, carried });
        }
        let Secret { scalar, scalar_bits, torsion } = secret;
        self.code.by_bits(&[Formula::LadderStep; N], &ladders, scalar.address, scalar_bits);
        self.code.walk(&walks, torsion);
        curves
    }

    fn make_affine(&mut self, points: &[Slot]) {
        let (count, Layout { exponent, prime_bits, .. }) = (points.len() as u8, self.layout);
        self.code.call(&[Formula::StartInversion(count)], points);
        self.code.by_bits(&[Formula::InversionStep], &[], *exponent, prime_bits + 1);
        self.code.call(&[Formula::FinishInversion(count)], points);
    }

    /// Reads affine points, and then one element of Fp for each of `further`.
    fn read(&mut self, address: usize, points: &[Slot], further: &[Formula]) {
        let length = self.layout.fp_bytes;
        self.code.call(&vec![Formula::StartReading; points.len()], points);
        self.code.point(address + length - 1, length, true);
        self.code.repeat(
            &[&vec![Formula::ReadBytes; points.len()], further].concat(),
            points,
            length,
        );
    }

    /// Writes affine points, which it uses up.
    fn write(&mut self, target: Span, points: &[Slot]) {
        let length = self.layout.fp_bytes;
        self.code.point(target.address, length, false);
        self.code.repeat(&vec![Formula::WriteBytes; points.len()], points, length);
    }

    fn copy(&mut self, basis: Basis) -> Basis {
        let copy = self.code.slots();
        self.pairwise(Formula::Copy, basis, copy);
        copy
    }

    fn pairwise(&mut self, formula: Formula, a: Basis, b: Basis) {
        self.code.call(&[formula; 3], [0, 1, 2].map(|i| [a[i], b[i]]).as_flattened());
    }
}
