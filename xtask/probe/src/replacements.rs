//! Valgrind cannot run AVX-512. It runs the `ifma` back end with these in place of its kernels.
//!
//! Valgrind redirects the functions that a symbol `_vgr00000ZZ_NONE_pattern` matches in the main
//! program. In the pattern, `Za` stands for `*` and `Zu` for `_`.
#![allow(unsafe_code)]

use sike_asm::{adx, ifma::Ifma};

macro_rules! replace {
    ($($type:ident $prime:ident $e2:literal $e3:literal;)+) => {$(
        replace!(@kernel $type $prime "add" fp2_add(a, b));
        replace!(@kernel $type $prime "sub" fp2_sub(a, b));
        replace!(@kernel $type $prime "mul" fp2_mul(a, b));
        replace!(@kernel $type $prime "square" fp2_square(a));
    )+};
    (@kernel $type:ident $prime:ident $name:literal $kernel:ident($($operand:ident),+)) => {
        const _: () = {
            type Element = [<sike_fp::primes::$type as sike_fp::Prime>::Limbs; 2];

            // SAFETY: no other symbol has this name, and the signature is that of the kernel.
            #[unsafe(export_name = concat!(
                "_vgr00000ZZ_NONE_ZaifmaZa", stringify!($prime), "Zafp2Zu", $name, "Za"
            ))]
            fn replacement(cpu: Ifma, $($operand: &Element),+) -> Element {
                adx::$prime::$kernel(cpu.into(), $($operand),+)
            }

            #[used]
            static KEPT: fn(Ifma, $($operand: &Element),+) -> Element = replacement;
        };
    };
}

sike_fp::with_primes!(replace! {});
