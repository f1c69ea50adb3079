//! The x86-64 kernels keep the callee-saved registers, and declare the vector registers they use.
#![cfg(all(target_arch = "x86_64", target_pointer_width = "64"))]
#![allow(unsafe_code)]

use sike_asm::lanes::{Form, zero};
use std::{arch::naked_asm, fs, hint::black_box, path::Path};

/// Calls `function` with a number of its own in each register, and counts those that change.
// SAFETY: it keeps the System V convention, as a caller and as a callee.
#[unsafe(naked)]
extern "sysv64" fn dead_canaries(function: extern "sysv64" fn()) -> usize {
    naked_asm!(
        r"
        .irp register, rbx, rbp, r12, r13, r14, r15
        push \register
        .endr
        push rax
        mov rbx, 103; mov rbp, 105; mov r12, 112; mov r13, 113; mov r14, 114; mov r15, 115
        call rdi
        sub rbx, 103; sub rbp, 105; sub r12, 112; sub r13, 113; sub r14, 114; sub r15, 115
        pop rax
        xor eax, eax
        .irp register, r15, r14, r13, r12, rbp, rbx
        neg \register
        adc eax, 0
        pop \register
        .endr
        ret"
    )
}

/// Each kernel has a caller of its own, which has no reason to save a register and hide a fault.
macro_rules! check {
    ([$($name:literal $family:ident::$token:ident),+]) => {$(
        sike_asm::with_prime_modules! { check $family::$token }
    )+};
    ($family:ident::$token:ident [$($prime:ident $limbs:literal),+]) => {$({
        use sike_asm::$family::{$prime::*, $token};
        const X: &[[u64; $limbs]; 2] = &[[3; $limbs]; 2];
        const A: &[u64; $limbs] = &X[0];
        check!(@calls $prime $token: add(A, A) sub(A, A) fold(A) reduce(X) mul(A, A) square(A)
            fp2_add(X, X) fp2_sub(X, X) fp2_mul(X, X) fp2_square(X));
    })+};
    (@calls $prime:ident $token:ident: $($kernel:ident($($operand:ident),+))+) => {$({
        extern "sysv64" fn call() {
            // SAFETY: a token has no bytes, and the test has detected one of this type.
            let cpu: $token = unsafe { std::mem::zeroed() };
            black_box($kernel(cpu, $($operand),+));
        }
        if $token::detect().is_some() {
            assert_eq!(dead_canaries(call), 0, stringify!($token $prime $kernel));
        }
    })+};
}

#[test]
fn canaries_survive_the_kernels_that_this_cpu_has() {
    sike_asm::with_back_ends!(check);
}

/// Calls the lane kernel with this number. Those from 5 are products and squares of 1, 2 and 4.
extern "sysv64" fn call_in_lanes<K: Form, const KERNEL: usize>() {
    // SAFETY: a form has no bytes, and the test has detected its token.
    let (form, a): (K, _) = (unsafe { std::mem::zeroed() }, &zero::<K>());
    let (mut results, count) = ([*a; 4], 1 << (KERNEL.saturating_sub(5) / 2));
    match KERNEL {
        0 => results[0] = form.enter(a),
        1 => results[0] = form.leave(a),
        2 => results[0] = form.add(a, a),
        3 => results[0] = form.sub(a, a),
        4 => results[0] = form.fold(a),
        // SAFETY: there is room for four results.
        5 | 7 | 9 => unsafe { form.mul(&[[a; 2]; 4][..count], results.as_mut_ptr()) },
        // SAFETY: there is room for four results.
        _ => unsafe { form.square(&[a; 4][..count], results.as_mut_ptr()) },
    }
    black_box(&results);
}

#[test]
fn canaries_survive_the_lane_kernels_that_this_cpu_has() {
    macro_rules! check_lanes {
        ([$($name:literal $family:ident::$token:ident),+]) => {$(
            sike_asm::if_lanes! { $family,
                if sike_asm::$family::$token::detect().is_some() {
                    sike_asm::with_prime_modules! { check_lanes $family }
                }
            }
        )+};
        ($family:ident [$($prime:ident $limbs:literal),+]) => {$(
            check_lanes!(@form $family $prime Single 0 1 2 3 4 5 6 7 8 9 10);
            check_lanes!(@form $family $prime Batch 0 1 2 3 4 5 6);
        )+};
        (@form $family:ident $prime:ident $form:ident $($kernel:literal)+) => {$(
            let call = call_in_lanes::<sike_asm::$family::$prime::lanes::$form, $kernel>;
            assert_eq!(dead_canaries(call), 0, stringify!($family $prime $form $kernel));
        )+};
    }
    sike_asm::with_back_ends!(check_lanes);
}

#[test]
fn an_unsaved_register_is_noticed() {
    // SAFETY: its only caller restores both registers.
    #[unsafe(naked)]
    extern "sysv64" fn careless() {
        naked_asm!("xor ebx, ebx", "xor r15d, r15d", "ret")
    }
    assert_eq!(dead_canaries(careless), 2);
}

/// Only Windows has callee-saved vector registers, so no canary here would notice.
#[test]
fn every_vector_register_is_declared() {
    let mut modules = Vec::new();
    macro_rules! list {
        ([$($name:literal $family:ident::$token:ident),+]) => {$(
            sike_asm::with_prime_modules! { list $family }
        )+};
        ($family:ident [$($prime:ident $limbs:literal),+]) => {
            modules.extend([$(concat!(stringify!($family), "/", stringify!($prime))),+]);
        };
    }
    sike_asm::with_back_ends!(list);

    let mut uses = 0;
    for module in modules {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("generated").join(module);
        let wrappers = fs::read_to_string(folder.join("mod.rs")).unwrap();
        for block in wrappers.split("include_str!(\"").skip(1) {
            let (file, rest) = block.split_once('"').unwrap();
            let operands = rest.split_once("options(").unwrap().0;
            let code = fs::read_to_string(folder.join(file)).unwrap();
            for word in code.split(|c: char| !c.is_ascii_alphanumeric()) {
                let number = ["xmm", "ymm", "zmm"].iter().find_map(|kind| word.strip_prefix(kind));
                let Some(number) = number else { continue };
                let is_declared = operands.contains(&format!("out(\"zmm{number}\")"));
                assert!(is_declared, "{module}/{file} uses {word}, which is not declared");
                uses += 1;
            }
        }
    }
    assert!(uses > 0, "no kernel with vector registers was found");
}
