//! The probe as a Linux program.

#[cfg(sike_memcheck)]
mod replacements;

fn main() {
    sike_probe::run(&mut |line| println!("{line}"));
}
