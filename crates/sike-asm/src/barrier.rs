//! A barrier against the optimiser.

/// Returns `value`, and hides from the compiler what it knew about it.
///
/// A compiler that knows that a mask is all zeros or all ones may replace it with a branch.
#[inline(always)]
pub fn opaque(value: isize) -> isize {
    core::cfg_select! {
        any(
            target_arch = "x86",
            target_arch = "x86_64",
            target_arch = "arm",
            target_arch = "aarch64",
            target_arch = "riscv32",
            target_arch = "riscv64",
        ) => {
            let mut value = value;
            // SAFETY: the block holds no instruction.
            unsafe {
                core::arch::asm!(
                    "/* {0} */",
                    inout(reg) value,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            value
        }
        _ => core::hint::black_box(value),
    }
}
