//! The only ways for a value that depends on a secret to become public. Each caller says why.
//!
//! In an ordinary build they do nothing. Under `cargo xtask constant-time` they tell Valgrind,
//! which reports a branch or an address that depends on any other such value.

use crate::ByteArray;
use subtle::Choice;

#[inline(always)]
pub(crate) fn bytes<A: ByteArray>(bytes: A) -> A {
    #[cfg(sike_memcheck)]
    let bytes = sike_asm::memcheck::public(bytes);
    bytes
}

#[inline(always)]
pub(crate) fn choice(choice: Choice) -> bool {
    bytes([choice.unwrap_u8()]) != [0]
}
