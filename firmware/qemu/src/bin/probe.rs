//! The program that `cargo xtask constant-time` watches, on a Cortex-M.
#![no_std]
#![no_main]

sike_qemu::entry!(main);

fn main() {
    sike_probe::run(&mut |line| semihosting::println!("{line}"));
}
