//! Checks the AVX-512 kernels by reading them, as neither Valgrind nor QEMU can run them.
//!
//! A kernel passes if it is a straight line of known instructions, and no address or mask of a
//! memory access comes from data. Only its pointer arguments, rsp and rip start out public.
//!
//! A lane kernel has no instruction that moves anything out of a vector but to memory. Its products
//! take a list of pointers to their factors, whose length they may check before they start.

use super::disassembly::Function;
use anyhow::{Context, Result, bail, ensure};
use std::{collections::BTreeSet, fs};

const INTEGER: &str = "add and lea mov or shl shr sub xor";
const ON_LIMBS: &str = "kmovq valignq vbroadcasti32x4 vextracti32x4 vinserti32x4 vmovdqa64 \
    vmovdqu64 vpaddq vpandq vpbroadcastq vpcmpeqq vpcmpgtq vpcmpltuq vpermb vpermi2b vpmadd52huq \
    vpmadd52luq vpshldq vpshufd vpsllvq vpsrlq vpsrlvq vpternlogq vpunpckhqdq vpunpcklqdq vpxord \
    vpxorq vshufi64x2 vzeroupper";
const ON_LANES: &str = "vextracti32x4 vextracti64x4 vinserti32x4 vinserti64x4 vmovapd vpaddq vpandq \
    vpbroadcastq vpmadd52huq vpmadd52luq vpsraq vpsubq vshufpd vzeroupper";

/// Each is a leak when it comes first in a kernel.
const PLANTED: [&[&str]; 8] = [
    &["jne 0x40"],
    &["mov rax, qword ptr [rsi]", "test rax, rax", "je 0x40"],
    &["kmovq rax, k1", "lea r8, [rsi + 8*rax]", "vmovdqu64 zmm0, zmmword ptr [r8]"],
    &["mov rdi, qword ptr [rsi]", "vmovdqu64 zmmword ptr [rdi], zmm0"],
    &["mov r8, qword ptr [rsi]", "vpaddq zmm0, zmm0, zmmword ptr [r8]"],
    &["mov r8, qword ptr [rdi]", "mov r8, qword ptr [r8]", "vpaddq zmm0, zmm0, zmmword ptr [r8]"],
    &["vpaddq zmm0 {k2}, zmm0, zmmword ptr [rsi]"],
    &["vpaddq zmm0, zmm0, zmm1", "test rsi, rsi", "je 0x40"],
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    OnLimbs,
    OnLanes,
    /// A product of lanes, whose first argument is the list of factors.
    WithList,
}

fn kind(Function { name, lines }: &Function) -> Option<Kind> {
    if name.starts_with("sike_asm::ifma::") && name.contains("::lanes::") {
        let is_product = name.contains("_mul") || name.contains("_square");
        return Some(if is_product { Kind::WithList } else { Kind::OnLanes });
    }
    (name.contains("sike_") && lines.iter().any(|line| line.contains("zmm")))
        .then_some(Kind::OnLimbs)
}

pub(super) fn check(functions: &[Function]) -> Result<()> {
    let kernels = Vec::from_iter(functions.iter().filter_map(|f| Some((f, kind(f)?))));
    let on_limbs = kernels.iter().filter(|(_, kind)| *kind == Kind::OnLimbs).count();
    ensure!(on_limbs == 4 * crate::generate::PRIMES.len(), "each prime has four kernels on limbs");
    find_every_lane_kernel(functions)?;
    for &(Function { name, lines }, kind) in &kernels {
        let lines = || lines.iter().map(String::as_str);
        follow(lines(), kind).context(name.clone())?;
        for leak in PLANTED {
            let outcome = follow(leak.iter().copied().chain(lines()), kind);
            ensure!(outcome.is_err(), "the planted leak {leak:?} was not found in {name}");
        }
    }
    println!("{} AVX-512 kernels are straight lines with public addresses", kernels.len());
    Ok(())
}

/// Each file of assembly must have its function, and so must not have been inlined.
fn find_every_lane_kernel(functions: &[Function]) -> Result<()> {
    for prime in crate::generate::MODULES {
        let folder = format!("crates/sike-asm/generated/ifma/{prime}/lanes");
        for entry in fs::read_dir(crate::workspace_root().join(folder))? {
            let file = entry?.file_name();
            let Some(kernel) = file.to_str().and_then(|file| file.strip_suffix(".s")) else {
                continue;
            };
            let name = format!("sike_asm::ifma::{prime}::lanes::{kernel}");
            ensure!(functions.iter().any(|f| f.name.starts_with(&name)), "{name} was not found");
        }
    }
    Ok(())
}

/// The name under which the flags are tracked.
const FLAGS: &str = "flags";

fn follow<'a>(lines: impl Iterator<Item = &'a str>, kind: Kind) -> Result<()> {
    let mut public = BTreeSet::from(["rdi", "rsi", "rdx", "rsp", "rip"]);
    // The registers that point to the list of factors.
    let mut lists = BTreeSet::from_iter((kind == Kind::WithList).then_some("rdi"));
    let mut has_started = kind != Kind::WithList;
    let vector = if kind == Kind::OnLimbs { ON_LIMBS } else { ON_LANES };
    for line in lines.filter(|line| !line.contains("R_X86_64")) {
        let line = line.split('#').next().unwrap_or(line).trim();
        let (mnemonic, operands) = line.split_once(' ').unwrap_or((line, ""));
        let is_in = |list: &str| list.split(' ').any(|known| known == mnemonic);
        let all_public = |text: &str| registers(text).all(|register| public.contains(register));
        let address = operands.split_once('[').and_then(|(_, rest)| rest.split(']').next());
        let address = address.filter(|_| mnemonic != "lea");
        ensure!(address.is_none_or(all_public), "`{line}` has a secret address");
        ensure!(address.is_none() || !operands.contains("{k"), "`{line}` masks a memory access");
        has_started |= is_in(vector);
        match mnemonic {
            "ret" => return ensure_stack(&public),
            "push" | "pop" => ensure_stack(&public)?,
            "cmp" | "test" if !has_started => {
                ensure!(all_public(operands), "`{line}` compares a secret");
                public.insert(FLAGS);
                continue;
            }
            "je" | "jb" | "jbe" if !has_started => {
                ensure!(public.contains(FLAGS), "`{line}` is no check of the list's length");
                continue;
            }
            _ => ensure!(is_in(INTEGER) || is_in(vector), "`{line}` is no known instruction"),
        }

        let (destination, source) = operands.split_once(", ").unwrap_or((operands, ""));
        let is_overwritten = matches!(mnemonic, "mov" | "lea");
        let is_list = |text: &str| registers(text).all(|register| lists.contains(register));
        let loads_pointer = !has_started
            && mnemonic == "mov"
            && source.contains('[')
            && address.is_some_and(is_list);
        let stays_public = is_in(INTEGER)
            && address.is_none()
            && all_public(source)
            && (is_overwritten || all_public(destination));
        if stays_public || loads_pointer {
            public.insert(destination);
        } else if mnemonic != "push" {
            public.remove(destination);
        }
        if is_in(INTEGER) && !is_overwritten {
            public.remove(FLAGS);
        }
        if mnemonic == "mov" && lists.contains(source) {
            lists.insert(destination);
        } else {
            lists.remove(destination);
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
