//! Checks the AVX-512 kernels by reading them, as neither Valgrind nor QEMU can run them.
//!
//! A kernel passes if it is a straight line of known instructions, and no address or mask of a
//! memory access comes from data. Only its pointer arguments, rsp and rip start out public.

use super::disassembly::Function;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeSet;

const INTEGER: &str = "add and lea mov or shl shr sub xor";
const VECTOR: &str = "kmovq valignq vbroadcasti32x4 vextracti32x4 vinserti32x4 vmovdqa64 vmovdqu64 \
    vpaddq vpandq vpbroadcastq vpcmpeqq vpcmpgtq vpcmpltuq vpermb vpermi2b vpmadd52huq vpmadd52luq \
    vpshldq vpshufd vpsllvq vpsrlq vpsrlvq vpternlogq vpunpckhqdq vpunpcklqdq vpxord vpxorq \
    vshufi64x2 vzeroupper";

/// Each is a leak when it comes first in a kernel.
const PLANTED: [&[&str]; 4] = [
    &["jne 0x40"],
    &["kmovq rax, k1", "lea r8, [rsi + 8*rax]", "vmovdqu64 zmm0, zmmword ptr [r8]"],
    &["mov rdi, qword ptr [rsi]", "vmovdqu64 zmmword ptr [rdi], zmm0"],
    &["vpaddq zmm0 {k2}, zmm0, zmmword ptr [rsi]"],
];

pub(super) fn check(functions: &[Function]) -> Result<()> {
    let uses_avx512 = |function: &&Function| {
        function.name.contains("sike_") && function.lines.iter().any(|line| line.contains("zmm"))
    };
    let kernels: Vec<&Function> = functions.iter().filter(uses_avx512).collect();
    ensure!(kernels.len() == 4 * crate::generate::PRIMES.len(), "each prime has four kernels");
    for Function { name, lines } in &kernels {
        let lines = || lines.iter().map(String::as_str);
        if let Err(error) = follow(lines()) {
            bail!("{name}: {error}");
        }
        for leak in PLANTED {
            let outcome = follow(leak.iter().copied().chain(lines()));
            ensure!(outcome.is_err(), "the planted leak {leak:?} was not found");
        }
    }
    println!("{} AVX-512 kernels are straight lines with public addresses", kernels.len());
    Ok(())
}

fn follow<'a>(lines: impl Iterator<Item = &'a str>) -> Result<()> {
    let mut public = BTreeSet::from(["rdi", "rsi", "rdx", "rsp", "rip"]);
    for line in lines.filter(|line| !line.contains("R_X86_64")) {
        let line = line.split('#').next().unwrap_or(line).trim();
        let (mnemonic, operands) = line.split_once(' ').unwrap_or((line, ""));
        let is_in = |list: &str| list.split(' ').any(|known| known == mnemonic);
        let all_public = |text: &str| registers(text).all(|register| public.contains(register));
        let address = operands.split_once('[').and_then(|(_, rest)| rest.split(']').next());
        let address = address.filter(|_| mnemonic != "lea");
        ensure!(address.is_none_or(all_public), "`{line}` has a secret address");
        ensure!(address.is_none() || !operands.contains("{k"), "`{line}` masks a memory access");
        match mnemonic {
            "ret" => return ensure_stack(&public),
            "push" | "pop" => ensure_stack(&public)?,
            _ => ensure!(is_in(INTEGER) || is_in(VECTOR), "`{line}` is no known instruction"),
        }

        let (destination, source) = operands.split_once(", ").unwrap_or((operands, ""));
        let is_overwritten = matches!(mnemonic, "mov" | "lea");
        let stays_public = is_in(INTEGER)
            && address.is_none()
            && all_public(source)
            && (is_overwritten || all_public(destination));
        if stays_public {
            public.insert(destination);
        } else if mnemonic != "push" {
            public.remove(destination);
        }
        // A write to part of a register would escape the bookkeeping by name.
        let is_whole = destination.starts_with('r') && !destination.ends_with(['d', 'w', 'b']);
        let is_other = destination.contains(['[', 'm', 'k']) || destination.is_empty();
        ensure!(is_whole || is_other, "`{line}` writes part of a register");
    }
    bail!("the kernel does not return")
}

fn ensure_stack(public: &BTreeSet<&str>) -> Result<()> {
    ensure!(public.contains("rsp"), "the stack pointer is secret");
    Ok(())
}

fn registers(operands: &str) -> impl Iterator<Item = &str> {
    let words = operands.split(|c: char| !c.is_ascii_alphanumeric());
    words.filter(|word| word.starts_with(|c: char| c.is_ascii_alphabetic()))
}
