//! Canaries in the registers that a kernel must restore or clear.

use core::arch::naked_asm;

#[derive(Clone, Copy)]
#[repr(C)]
struct Registers {
    /// r4 to r11.
    core: [u32; 8],
    /// s0 to s15.
    scratch_fpu: [u32; 16],
    /// s16 to s31.
    saved_fpu: [u32; 16],
}

/// Runs `kernel` under interrupts, and checks what it leaves in the registers.
pub(crate) fn watched<T>(kernel: impl Fn() -> T) -> T {
    fn canaries<const N: usize>(first: u32) -> [u32; N] {
        core::array::from_fn(|i| first + i as u32)
    }
    let before = Registers {
        core: canaries(0xc0de_0000),
        scratch_fpu: canaries(0xc0de_0100),
        saved_fpu: canaries(0xc0de_0200),
    };
    let (mut after, mut result) = (before, None);
    let mut work: &mut dyn FnMut() = &mut || result = Some(kernel());
    crate::interrupts::during(|| call_with(&mut work, &mut after));
    assert_eq!(after.core, before.core, "a core register is not restored");
    assert_eq!(after.saved_fpu, before.saved_fpu, "an FPU register is not restored");
    for (after, before) in after.scratch_fpu.into_iter().zip(before.scratch_fpu) {
        assert!(after == before || after == 0, "an FPU register is not cleared");
    }
    result.unwrap()
}

extern "C" fn call(work: &mut &mut dyn FnMut()) {
    work();
}

/// Loads the registers from `registers`, runs `work`, and stores them back.
// SAFETY: it saves and restores every callee-saved register, and keeps the stack 8-byte aligned.
#[unsafe(naked)]
extern "C" fn call_with(work: &mut &mut dyn FnMut(), registers: &mut Registers) {
    naked_asm!(
        "push {{r1, r4-r11, lr}}",
        "ldm r1!, {{r4-r11}}",
        #[cfg(target_abi = "eabihf")]
        ".fpu fpv4-sp-d16; vpush {{s16-s31}}; vldm r1, {{s0-s31}}",
        "bl {call}",
        #[cfg(target_abi = "eabihf")]
        "ldr r1, [sp, #64]; adds r1, #32; vstm r1, {{s0-s31}}; vpop {{s16-s31}}",
        "ldr r1, [sp]",
        "stm r1, {{r4-r11}}",
        "pop {{r1, r4-r11, pc}}",
        call = sym call,
    )
}
