//! Products and Montgomery reduction, row by row.
//!
//! A row adds one word times a run of columns to a window of registers: low halves on the overflow
//! chain, high halves on the carry chain. A strip is a series of rows whose window slides upwards.

use super::assembler::{Assembler, HIGH, LOW, Register, Word, emit};

/// The registers that remain beside rdx, [`LOW`] and [`HIGH`].
pub(super) const MAX_WINDOW: usize = 12;

/// The two factors of a product: one gives the rows, the other the columns.
pub(super) type Term<'a> = (&'a [Word], &'a [Word]);

/// The word above a row's last column.
#[derive(Clone, Copy)]
enum Top {
    /// A new word. No carry leaves it: window + rdx·columns + addend is one word longer at most.
    Fresh,
    Register(Register),
}

impl Assembler<'_> {
    /// Starts a window with rdx·columns + `addend`, which needs only one chain.
    fn first_row(&mut self, columns: &[Word], addend: Option<Word>) -> Vec<Register> {
        let mut window = vec![self.take()];
        let mut add = "add";
        for (j, &column) in columns.iter().enumerate() {
            let high = self.try_take().unwrap_or(HIGH);
            let low = if j == 0 { window[0] } else { LOW };
            emit!(self, "mulx {high}, {low}, {}", self.at(column));
            let summand = if j == 0 { addend.map(|word| self.at(word)) } else { Some(LOW.into()) };
            if let Some(summand) = summand {
                emit!(self, "{add} {}, {summand}", window[j]);
                add = "adc";
            }
            window.push(high);
        }
        if add == "adc" {
            emit!(self, "adc {}, 0", window[columns.len()]);
        }
        window
    }

    /// Adds rdx·columns + `addend` to `window` and returns the top word's register: [`HIGH`] if
    /// no other is free. With `retire`, the lowest word is stored there as soon as it is final.
    fn row(
        &mut self,
        window: &[Register],
        columns: &[Word],
        addend: Option<Word>,
        retire: Option<Word>,
        top: Top,
    ) -> Register {
        emit!(self, "xor eax, eax");
        if let Some(word) = addend {
            let addend = self.address(word, LOW);
            emit!(self, "adcx {}, {addend}", window[0]);
        }
        let mut high = HIGH;
        for (j, &column) in columns.iter().enumerate() {
            if j + 1 == columns.len() && matches!(top, Top::Fresh) {
                high = self.try_take().unwrap_or(HIGH);
            }
            emit!(self, "mulx {high}, {LOW}, {}", self.at(column));
            emit!(self, "adox {}, {LOW}", window[j]);
            if let (0, Some(word)) = (j, retire) {
                self.store(word, window[0]);
                self.release(window[0]);
            }
            if j + 1 < columns.len() {
                emit!(self, "adcx {}, {HIGH}", window[j + 1]);
            }
        }
        let (top, rest) = match top {
            Top::Fresh => (high, self.zero.clone()),
            Top::Register(register) => (register, HIGH.to_owned()),
        };
        emit!(self, "adcx {top}, {rest}");
        emit!(self, "adox {top}, {}", self.zero);
        top
    }

    /// Adds multiplier·columns + `addend` to `window`, and moves its lowest word to `retire`.
    fn advance(
        &mut self,
        window: &mut Vec<Register>,
        multiplier: Word,
        columns: &[Word],
        addend: Option<Word>,
        retire: Word,
    ) {
        self.load("rdx", multiplier);
        let top = if window.is_empty() {
            *window = self.first_row(columns, addend);
            self.store(retire, window[0]);
            self.release(window[0]);
            window.pop().expect("a row has a top word")
        } else {
            self.row(window, columns, addend, Some(retire), Top::Fresh)
        };
        window.remove(0);
        window.push(self.keep(top));
    }

    /// A register that keeps the top word through the next row.
    fn keep(&mut self, top: Register) -> Register {
        if top != HIGH {
            return top;
        }
        let register = self.take();
        emit!(self, "mov {register}, {HIGH}");
        register
    }

    /// out = the top of `sum` + the top of `addend`, where `window` holds the last words of `sum`.
    fn drain(
        &mut self,
        window: Vec<Register>,
        sum: &[Word],
        addend: Option<&[Word]>,
        out: &[Word],
    ) {
        let plus = if addend.is_some() { ", plus those of the addend" } else { "" };
        self.phase(&format!("Store the top words{plus}."));
        let first = sum.len() - out.len();
        for (position, &target) in (first..).zip(out) {
            let held = position.checked_sub(sum.len() - window.len()).map(|i| window[i]);
            let register = held.unwrap_or(HIGH);
            if held.is_none() {
                if addend.is_none() && target == sum[position] {
                    continue;
                }
                self.load(HIGH, sum[position]);
            }
            if let Some(addend) = addend {
                let add = if position == first { "add" } else { "adc" };
                emit!(self, "{add} {register}, {}", self.at(addend[position]));
            }
            self.store(target, register);
        }
        window.into_iter().for_each(|register| self.release(register));
    }

    /// The column ranges of the strips of an `n`-word operand.
    fn strips(n: usize) -> impl Iterator<Item = (usize, usize)> {
        let width = n.div_ceil(n.div_ceil(MAX_WINDOW));
        (0..n).step_by(width).map(move |start| (start, n.min(start + width)))
    }

    /// rows·columns + `addend`, double-width, on the stack.
    pub(super) fn product(
        &mut self,
        rows: &[Word],
        columns: &[Word],
        addend: Option<&[Word]>,
    ) -> Vec<Word> {
        let n = rows.len();
        let sum = self.allocate(2 * n);
        for (start, end) in Self::strips(n) {
            self.phase(&format!("Multiply by words {start} to {} of the second factor.", end - 1));
            let below = if start == 0 { addend } else { Some(&sum[start..]) };
            let streams: Vec<&[Word]> = [rows, &sum[start..]].into_iter().chain(below).collect();
            let window = self.each_row(end - start, &streams, |asm, window, words| {
                asm.advance(
                    window,
                    words[0],
                    &columns[start..end],
                    words.get(2).copied(),
                    words[1],
                );
            });
            let addend = addend.filter(|_| end == n);
            self.drain(window, &sum[..n + end], addend, &sum[n..n + end]);
        }
        sum
    }

    /// a², double-width, on the stack: row i is aᵢ times aᵢ and twice the words above it.
    pub(super) fn square(&mut self, a: &[Word]) -> Vec<Word> {
        let n = a.len();
        let a = self.columns(a);
        let doubled = self.sum("2a", &a, &a);
        // The word next to the diagonal is doubled without the bit from below.
        self.phase("Each word of a doubled on its own, for the places next to the diagonal.");
        let shifted = self.allocate(n);
        for i in 1..n {
            self.load(LOW, a[i]);
            emit!(self, "add {LOW}, {LOW}");
            self.store(shifted[i], LOW);
        }
        self.begin_products();
        let sum = self.allocate(2 * n);
        for (start, end) in Self::strips(n) {
            let mut window = Vec::new();
            for i in 0..end {
                self.phase(&format!("a², row {i}: words {} to {}.", start.max(i), end - 1));
                let column = |j: usize| [&a, &shifted, &doubled][(j - i).min(2)][j];
                let columns: Vec<Word> = (start.max(i)..end).map(column).collect();
                let position = i + start.max(i);
                let below = (i < start).then_some(sum[position]);
                if i > start {
                    // On the diagonal, each row starts two words above the last.
                    let finished = window.remove(0);
                    self.store(sum[position - 1], finished);
                    self.release(finished);
                }
                self.advance(&mut window, a[i], &columns, below, sum[position]);
            }
            self.drain(window, &sum[..2 * end], None, &sum[2 * end - 1..2 * end]);
        }
        sum
    }

    /// out = wide/R. As p ≡ −1 modulo 2^64, each low word is its own quotient digit, and its row
    /// needs only the non-zero words of p + 1.
    pub(super) fn reduce(&mut self, out: &[Word], wide: &[Word]) {
        let (n, columns) = (out.len(), self.successor.clone());
        let zeros = n - columns.len();
        let sum = [&wide[..zeros], &self.allocate(2 * n - zeros)].concat();
        let mut window = Vec::new();
        for i in 0..n {
            self.phase(&format!("Reduction, row {i}: add word {i} times p + 1."));
            let below = (i + zeros < n).then_some(wide[i + zeros]);
            self.advance(&mut window, sum[i], &columns, below, sum[i + zeros]);
        }
        self.drain(window, &sum, Some(wide), out);
    }

    /// out = (addend + Σ rows·columns)/R, with the running sum in registers throughout.
    pub(super) fn interleaved(&mut self, out: &[Word], terms: &[Term], addend: Option<&[Word]>) {
        let (n, successor) = (out.len(), self.successor.clone());
        let zeros = n - successor.len();
        let spill = self.allocate(1)[0];
        let streams: Vec<&[Word]> = terms.iter().map(|term| term.0).chain(addend).collect();
        let window = self.each_row(n, &streams, |asm, window, words| {
            let (mut top, below) = (None, words.get(terms.len()).copied());
            for (&multiplier, (_, columns)) in words.iter().zip(terms) {
                asm.load("rdx", multiplier);
                top = Some(match top {
                    None if window.is_empty() => {
                        *window = asm.first_row(columns, below);
                        window.pop().expect("a row has a top word")
                    }
                    None => asm.row(window, columns, below, None, Top::Fresh),
                    // With every register in use, the top word waits on the stack.
                    Some(HIGH) => {
                        asm.store(spill, HIGH);
                        asm.row(window, columns, None, None, Top::Fresh);
                        emit!(asm, "add {HIGH}, {}", asm.at(spill));
                        HIGH
                    }
                    Some(top) => asm.row(window, columns, None, None, Top::Register(top)),
                });
            }
            asm.phase("Reduction: add the lowest word times p + 1, and drop that word.");
            let quotient = window.remove(0);
            emit!(asm, "mov rdx, {quotient}");
            asm.release(quotient);
            let top = asm.keep(top.expect("a sum has at least one product"));
            asm.row(&window[zeros - 1..], &successor, None, None, Top::Register(top));
            window.push(top);
        });
        self.drain(window, out, addend.map(|addend| &addend[n..]), out);
    }
}
