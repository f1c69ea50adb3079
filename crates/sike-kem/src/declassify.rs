//! The only ways for a value that depends on a secret to become public. Each caller says why.
//!
//! In an ordinary build they do nothing. Under `cargo xtask constant-time` they tell Valgrind,
//! which reports a branch or an address that depends on any other such value.

use subtle::Choice;

#[inline(always)]
pub(crate) fn value<T: Copy>(value: T) -> T {
    #[cfg(sike_memcheck)]
    let value = sike_asm::memcheck::public(value);
    value
}

#[inline(always)]
pub(crate) fn bytes(bytes: &mut [u8]) {
    if cfg!(sike_memcheck) {
        bytes.iter_mut().for_each(|byte| *byte = value(*byte));
    }
}

#[inline(always)]
pub(crate) fn choice(choice: Choice) -> bool {
    value(choice.unwrap_u8()) != 0
}
