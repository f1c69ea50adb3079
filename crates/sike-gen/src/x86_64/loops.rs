//! Loops with a fixed number of passes, which keep large kernels within the µop cache.

use super::assembler::{Assembler, LOW, Register, Word, emit};

impl Assembler<'_> {
    /// Makes code that names `old` reach the values of `new`: by copying onto the stack, or by
    /// moving a pointer.
    pub(super) fn replace(&mut self, old: &[Word], new: &[Word]) {
        match (self.locate(old[0]), self.locate(new[0])) {
            _ if old == new => {}
            (Word::Argument(pointer, from), Word::Argument(_, to)) => {
                emit!(self, "add {}, {}", pointer.register(), 8 * (to - from));
            }
            (Word::Indirect(slot, from), Word::Indirect(_, to)) => {
                emit!(self, "add qword ptr {}, {}", self.at(Word::Stack(slot)), 8 * (to - from));
            }
            _ => {
                for (&to, &from) in old.iter().zip(new) {
                    self.load(LOW, from);
                    self.store(to, LOW);
                }
            }
        }
    }

    fn counter(&mut self, passes: usize) -> String {
        let slot = self.slot();
        let counter = format!("qword ptr {}", self.at(Word::Stack(slot)));
        emit!(self, "mov {counter}, {passes}");
        counter
    }

    /// Runs `body`, then `between`, then `body` again.
    pub(super) fn twice(&mut self, body: impl FnOnce(&mut Self), between: impl FnOnce(&mut Self)) {
        let counter = self.counter(2);
        emit!(self, "2:");
        body(self);
        self.phase("Leave after the second pass, or else bring its operands into place.");
        emit!(self, "dec {counter}");
        emit!(self, "jz 3f");
        between(self);
        emit!(self, "jmp 2b");
        emit!(self, "3:");
    }

    /// Calls `row` with a window of `width` registers and the next word of each stream, until the
    /// streams end, and returns the window. It starts empty, or in a loop as zeros.
    pub(super) fn each_row(
        &mut self,
        width: usize,
        streams: &[&[Word]],
        mut row: impl FnMut(&mut Self, &mut Vec<Register>, &[Word]),
    ) -> Vec<Register> {
        let (rows, mut window) = (streams[0].len(), Vec::new());
        let Some(per_pass) = self.rows_per_pass else {
            for i in 0..rows {
                self.phase(&format!("Row {i}."));
                row(
                    self,
                    &mut window,
                    &streams.iter().map(|stream| stream[i]).collect::<Vec<Word>>(),
                );
            }
            return window;
        };
        assert_eq!(rows % per_pass, 0, "`rows_per_pass` must divide the number of limbs");
        self.phase(&format!("A loop of {} passes, each of {per_pass} rows.", rows / per_pass));
        let cursors: Vec<usize> = streams.iter().map(|stream| self.cursor(stream[0])).collect();
        let home: Vec<Register> = (0..width).map(|_| self.take()).collect();
        home.iter().for_each(|register| emit!(self, "xor {register}, {register}"));
        let counter = self.counter(rows / per_pass);
        emit!(self, "4:");
        window.clone_from(&home);
        for i in 0..per_pass {
            self.phase(&format!("Row {i} of the pass."));
            row(
                self,
                &mut window,
                &cursors.iter().map(|&slot| Word::Indirect(slot, i)).collect::<Vec<Word>>(),
            );
        }
        self.phase("Move the window back to its first registers, and step to the next rows.");
        self.rename(window, &home);
        for slot in cursors {
            self.replace(&[Word::Indirect(slot, 0)], &[Word::Indirect(slot, per_pass)]);
        }
        emit!(self, "dec {counter}");
        emit!(self, "jnz 4b");
        home
    }

    /// A stack word that points to `word`.
    fn cursor(&mut self, word: Word) -> usize {
        let (slot, address) = (self.slot(), self.address(word, LOW));
        emit!(self, "lea {LOW}, {address}");
        self.store(Word::Stack(slot), LOW);
        slot
    }

    /// Moves each of `from` to the register at its place in `to`. [`LOW`] breaks cycles.
    fn rename(&mut self, mut from: Vec<Register>, to: &[Register]) {
        from.iter().for_each(|register| self.release(register));
        to.iter().for_each(|register| self.claim(register));
        while let Some(unfinished) = (0..to.len()).find(|&i| from[i] != to[i]) {
            let ready = (0..to.len()).find(|&i| !from.contains(&to[i]));
            let (i, target) = ready.map_or((unfinished, LOW), |i| (i, to[i]));
            emit!(self, "mov {target}, {}", from[i]);
            from[i] = target;
        }
    }
}
