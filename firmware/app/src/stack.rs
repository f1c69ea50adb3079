//! Painting the free part of the stack, to wipe it or to find its peak use.

use core::arch::asm;

const PAINT: u32 = 0xa5c3_5a3c;

unsafe extern "C" {
    /// The lowest address of the stack, from cortex-m-rt's linker script.
    static _stack_end: u32;
}

/// Overwrites whatever the functions that have returned left on the stack.
#[inline(always)]
pub(crate) fn wipe() {
    paint();
}

/// Returns the stack pointer. Inlined, so that no frame of its own stays unpainted.
#[inline(always)]
fn paint() -> usize {
    let bottom = &raw const _stack_end;
    let top: usize;
    // SAFETY: the words between the stack's end and its pointer belong to nobody. This is assembly
    // because a Rust loop may call functions, whose frames it would paint over.
    unsafe {
        asm!(
            "mov {top}, sp",
            "2: cmp {word}, {top}",
            "itt lo",
            "strlo {paint}, [{word}], #4",
            "blo 2b",
            top = out(reg) top,
            word = inout(reg) bottom => _,
            paint = in(reg) PAINT,
        );
    }
    top
}

/// Runs `work`, and also returns the most bytes of stack that it used.
pub fn measure<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let top = paint();
    let result = in_own_frame(work);
    let mut words = ((&raw const _stack_end).addr()..top).step_by(size_of::<u32>());
    // SAFETY: these are aligned words of RAM, all written above.
    let is_used = |&word: &usize| unsafe { (word as *const u32).read_volatile() } != PAINT;
    (result, words.find(is_used).map_or(0, |deepest| top - deepest))
}

/// Keeps the locals of `work` out of the caller's frame, which is not painted.
#[inline(never)]
fn in_own_frame<T>(work: impl FnOnce() -> T) -> T {
    work()
}
