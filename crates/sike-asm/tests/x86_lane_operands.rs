//! The lane kernels use only the registers and the memory that their wrappers give them.
//!
//! This reads the assembly, so it covers the kernels that this CPU cannot run too.

use std::collections::BTreeMap;
use std::{fs, path::Path};

/// What `clobber_abi("sysv64")` declares, beside every vector register.
const CALLER_SAVED: [&str; 9] = ["rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11"];

/// A place in a block of memory.
#[derive(Clone, Copy)]
struct Pointer {
    offset: i64,
    block_bytes: i64,
    is_writable: bool,
}

/// The integer that follows `prefix` in `text`.
fn number_after(text: &str, prefix: &str) -> i64 {
    let rest = text.split_once(prefix).unwrap_or_else(|| panic!("no {prefix}")).1;
    rest.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap()
}

/// The pointers with which a wrapper starts its kernel.
fn pointers<'a>(module: &str, name: &str, wrapper: &'a str) -> BTreeMap<&'a str, Pointer> {
    let form = if name.starts_with("single") { "Single" } else { "Batch" };
    let words = 8 * number_after(module, &format!("struct {form}Words([u64; "));
    let results = name.chars().last().unwrap().to_digit(10).map_or(1, i64::from);
    let constants = module.split_once("static CONSTANTS: ").unwrap().1;
    let constants = 8 * number_after(constants, "<") * number_after(constants, ", ");
    let inputs = wrapper.lines().filter_map(|line| {
        let line = line.trim();
        line.strip_prefix("in(\"").or(line.strip_prefix("inout(\""))?.split_once("\") ")
    });
    let pointer = |value: &str| match value {
        _ if value.starts_with("scratch") => {
            (number_after(value, "byte_add("), number_after(wrapper, "Scratch<"), true)
        }
        _ if value.starts_with("result") => (0, results * words, true),
        _ if value.starts_with("&CONSTANTS") => (0, constants, false),
        _ => (0, words, false),
    };
    let entry = |(register, value)| {
        let (offset, block_bytes, is_writable) = pointer(value);
        (register, Pointer { offset, block_bytes, is_writable })
    };
    inputs.map(entry).collect()
}

fn access_bytes(line: &str) -> i64 {
    let sizes = [("qword", 8), ("128 ", 16), ("32x4", 16), ("64x4", 32), ("zmm", 64), ("ymm", 32)];
    let mnemonic = &line[..=line.find(' ').unwrap()];
    let applies = |mark: &str| {
        if mark.starts_with(char::is_numeric) { mnemonic } else { line }.contains(mark)
    };
    sizes.iter().find(|(mark, _)| applies(mark)).map_or(16, |&(_, bytes)| bytes)
}

/// Follows a file and the subroutines that it calls, and returns the number of memory accesses.
fn follow(
    folder: &Path,
    name: &str,
    wrapper: &str,
    pointers: &mut BTreeMap<String, Pointer>,
) -> Result<usize, String> {
    let (code, mut accesses) = (fs::read_to_string(folder.join(format!("{name}.s"))).unwrap(), 0);
    for line in code.lines().map(str::trim).filter(|l| !l.is_empty() && !l.starts_with("//")) {
        let fault = |what: &str| Err(format!("`{line}` in {name} {what}"));
        let (mnemonic, operands) = line.split_once(' ').unwrap_or((line, ""));
        let destination = operands.split(',').next().unwrap();
        let mut target = None;
        if let Some((_, rest)) = operands.split_once('[') {
            let address = rest.split(']').next().unwrap();
            let (base, offset) =
                address.split_at(address.find(['+', '-']).unwrap_or(address.len()));
            let Some(&pointer) = pointers.get(base) else { return fault("has no pointer") };
            let offset =
                pointer.offset + if offset.is_empty() { 0 } else { offset.parse().unwrap() };
            target = Some(Pointer { offset, ..pointer });
        }
        match (mnemonic, target) {
            ("lea", Some(pointer)) => {
                let is_declared = wrapper.contains(&format!("out(\"{destination}\")"));
                if !is_declared && !CALLER_SAVED.contains(&destination) {
                    return fault("changes a register that is not declared");
                }
                pointers.insert(destination.into(), pointer);
            }
            ("call", _) if wrapper.contains("nostack") => return fault("needs the stack"),
            ("call", _) => {
                accesses += follow(folder, operands.trim_matches(['{', '}']), wrapper, pointers)?;
            }
            ("ret", _) => {}
            _ if !mnemonic.starts_with('v') || destination.starts_with(['r', 'e']) => {
                return fault("is no vector instruction");
            }
            (_, Some(Pointer { offset, block_bytes, is_writable })) => {
                if offset < 0 || offset + access_bytes(line) > block_bytes {
                    return fault("is out of bounds");
                } else if destination.contains('[') && !is_writable {
                    return fault("writes to an input");
                }
                accesses += 1;
            }
            (_, None) => {}
        }
    }
    Ok(accesses)
}

/// Checks the kernels of a module, whose text `change` edits first, and counts them.
fn check(module: &str, change: impl Fn(String) -> String) -> Result<usize, String> {
    let folder =
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("generated").join(module).join("lanes");
    let (text, mut kernels) = (change(fs::read_to_string(folder.join("mod.rs")).unwrap()), 0);
    for wrapper in text.split("\n}\n").filter(|item| item.contains(" asm!(")) {
        let name = wrapper.split_once("include_str!(\"").unwrap().1.split_once(".s\"").unwrap().0;
        assert!(
            wrapper.contains("clobber_abi(\"sysv64\")"),
            "{module}: {name} declares no vectors"
        );
        let pointers = pointers(&text, name, wrapper).into_iter().map(|(r, p)| (r.into(), p));
        let accesses = follow(folder, name, wrapper, &mut pointers.collect())?;
        assert!(accesses > 0, "{module}: {name} was not understood");
        kernels += 1;
    }
    Ok(kernels)
}

#[test]
fn every_access_and_register_is_declared() {
    macro_rules! check_primes {
        ($family:literal [$($prime:ident $limbs:literal),+]) => {$(
            let module = concat!($family, "/", stringify!($prime));
            // Five linear kernels in each form, and products and squares of 1, 2, 4 and a batch.
            assert_eq!(check(module, |text| text), Ok(2 * 5 + 2 * 4), "{module}");
        )+};
    }
    sike_asm::with_prime_modules!(check_primes "avx2");
    sike_asm::with_prime_modules!(check_primes "ifma");
}

#[test]
fn planted_faults_are_noticed() {
    let fault =
        |from: &str, to: &str| check("avx2/p434", |text| text.replace(from, to)).unwrap_err();
    assert!(fault("out(\"r13\") _,", "").ends_with("not declared"));
    assert!(fault("::<Scratch<", "::<Scratch<64 + 0 * ").ends_with("out of bounds"));
    assert!(fault("\") result", "\") input").ends_with("writes to an input"));
}
