//! Products and Montgomery reduction, row by row.
//!
//! A row adds one word times a run of columns to a window of registers: low halves on the overflow
//! chain, high halves on the carry chain. A strip is a series of rows whose window slides upwards.

use super::assembler::{Assembler, HIGH, LOW, Register, Word, emit};
use std::collections::VecDeque;

/// The registers that remain beside rdx, [`LOW`] and [`HIGH`].
pub(super) const MAX_WINDOW: usize = 12;

/// The words of a sum that are still in registers, from position `start` upwards.
#[derive(Default)]
struct Window {
    start: usize,
    registers: VecDeque<Register>,
}

/// The word above a row's last column.
#[derive(Clone, Copy)]
enum Top {
    /// It is new. No carry leaves it, because window + row + one more word always fit.
    Fresh,
    Register(Register),
}

impl Assembler<'_> {
    /// Starts a window with rdx·columns + `addend`, which needs only one chain.
    fn first_row(&mut self, columns: &[Word], addend: Option<Word>) -> VecDeque<Register> {
        let mut window = VecDeque::from([self.take()]);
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
            window.push_back(high);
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
            emit!(self, "adcx {}, {}", window[0], self.at(word));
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

    /// Slides `window` to `position` and adds a row there. Finished words go to `sum`.
    fn slide(
        &mut self,
        window: &mut Window,
        sum: &[Word],
        position: usize,
        multiplier: Word,
        columns: &[Word],
        addend: Option<Word>,
    ) {
        self.load("rdx", multiplier);
        if window.registers.is_empty() {
            let mut registers = self.first_row(columns, addend);
            let lowest = registers.pop_front().expect("a row has a column");
            self.store(sum[position], lowest);
            self.release(lowest);
            if registers.back() == Some(&HIGH) {
                let top = self.take();
                emit!(self, "mov {top}, {HIGH}");
                registers[columns.len() - 1] = top;
            }
            *window = Window { start: position + 1, registers };
            return;
        }
        for finished in window.start..position {
            let register = window.registers.pop_front().expect("rows overlap");
            self.store(sum[finished], register);
            self.release(register);
        }
        let registers = window.registers.make_contiguous();
        let top = self.row(registers, columns, addend, Some(sum[position]), Top::Fresh);
        window.registers.pop_front();
        window.registers.push_back(top);
        window.start = position + 1;
    }

    /// out = the top of `sum` + the top of `addend`, where `window` holds the last words of `sum`.
    fn drain(&mut self, window: Window, sum: &[Word], addend: Option<&[Word]>, out: &[Word]) {
        let first = sum.len() - out.len();
        for (position, &target) in (first..).zip(out) {
            let held = position.checked_sub(window.start).map(|i| window.registers[i]);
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
        window.registers.into_iter().for_each(|register| self.release(register));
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
            let mut window = Window::default();
            let below = if start == 0 { addend } else { Some(&sum[..]) };
            for (position, &multiplier) in (start..).zip(rows) {
                let word = below.map(|below| below[position]);
                self.slide(&mut window, &sum, position, multiplier, &columns[start..end], word);
            }
            let addend = addend.filter(|_| end == n);
            self.drain(window, &sum[..n + end], addend, &sum[n..n + end]);
        }
        sum
    }

    /// a², double-width, on the stack: row i is aᵢ times aᵢ and twice the words above it.
    pub(super) fn square(&mut self, a: &[Word]) -> Vec<Word> {
        let n = a.len();
        let a = self.columns(a);
        let doubled = self.sum(&a, &a);
        // The word next to the diagonal is doubled without the bit from below.
        let shifted = self.allocate(n);
        for i in 1..n {
            self.load(LOW, a[i]);
            emit!(self, "add {LOW}, {LOW}");
            self.store(shifted[i], LOW);
        }
        self.begin_products();
        let sum = self.allocate(2 * n);
        for (start, end) in Self::strips(n) {
            let mut window = Window::default();
            for i in 0..end {
                let column = |j: usize| [&a, &shifted, &doubled][(j - i).min(2)][j];
                let columns: Vec<Word> = (start.max(i)..end).map(column).collect();
                let position = i + start.max(i);
                let below = (i < start).then_some(sum[position]);
                self.slide(&mut window, &sum, position, a[i], &columns, below);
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
        let mut window = Window::default();
        for i in 0..n {
            let below = (i + zeros < n).then_some(wide[i + zeros]);
            self.slide(&mut window, &sum, i + zeros, sum[i], &columns, below);
        }
        self.drain(window, &sum, Some(wide), out);
    }

    /// out = (addend + Σ rows·columns)/R, with the running sum in registers throughout.
    pub(super) fn interleaved(
        &mut self,
        out: &[Word],
        terms: &[(&[Word], &[Word])],
        addend: Option<&[Word]>,
    ) {
        let (n, successor) = (out.len(), self.successor.clone());
        let zeros = n - successor.len();
        let spill = self.allocate(1)[0];
        let mut window: Vec<Register> = Vec::new();
        for i in 0..n {
            let mut top = None;
            for (rows, columns) in terms {
                self.load("rdx", rows[i]);
                let below = addend.filter(|_| top.is_none()).map(|addend| addend[i]);
                top = Some(match top {
                    None if i == 0 => {
                        window = self.first_row(columns, below).into();
                        window.pop().expect("a row has a top word")
                    }
                    None => self.row(&window, columns, below, None, Top::Fresh),
                    // With every register in use, the top word waits on the stack.
                    Some(HIGH) => {
                        self.store(spill, HIGH);
                        self.row(&window, columns, None, None, Top::Fresh);
                        emit!(self, "add {HIGH}, {}", self.at(spill));
                        HIGH
                    }
                    Some(top) => self.row(&window, columns, None, None, Top::Register(top)),
                });
            }
            let quotient = window.remove(0);
            emit!(self, "mov rdx, {quotient}");
            self.release(quotient);
            let mut top = top.expect("there is a term");
            if top == HIGH {
                top = self.take();
                emit!(self, "mov {top}, {HIGH}");
            }
            self.row(&window[zeros - 1..], &successor, None, None, Top::Register(top));
            window.push(top);
        }
        let window = Window { start: 0, registers: window.into() };
        self.drain(window, out, addend.map(|addend| &addend[n..]), out);
    }
}
