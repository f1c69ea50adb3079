//! Valgrind cannot run AVX-512. It runs the `ifma` back end with these in place of its kernels.
//!
//! Valgrind redirects the functions that a symbol `_vgr00000ZZ_NONE_pattern` matches in the main
//! program. In the pattern, `Za` stands for `*` and `Zu` for `_`.
#![allow(unsafe_code)]

use sike_asm::{adx, ifma::Ifma};

macro_rules! replace {
    ($($prime:ident $limbs:literal),+) => {$(
        replace!(@kernel $prime $limbs "add" fp2_add(a, b));
        replace!(@kernel $prime $limbs "sub" fp2_sub(a, b));
        replace!(@kernel $prime $limbs "mul" fp2_mul(a, b));
        replace!(@kernel $prime $limbs "square" fp2_square(a));
    )+};
    (@kernel $prime:ident $limbs:literal $name:literal $kernel:ident($($operand:ident),+)) => {
        const _: () = {
            type Element = [[u64; $limbs]; 2];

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

replace!(p434 7, p503 8, p610 10, p751 12, p964 16);
