//! Chooses the Cortex-M kernels by the target's name, as stable `cfg` sees neither DSP nor FPU.

use std::env;

/// The Armv8-M cores whose name makes the compiler itself assume the DSP extension.
const CORES_WITH_DSP: [&str; 4] = ["cortex-m33", "cortex-m35p", "cortex-m55", "cortex-m85"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!(r#"cargo::rustc-check-cfg=cfg(m4, values(none(), "fpu", "stack"))"#);
    let target = env::var("TARGET").unwrap_or_default();
    let has_dsp = target.starts_with("thumbv7em-none-")
        || target.starts_with("thumbv8m.main-none-") && flags_promise_dsp();
    if has_dsp {
        let cache = if target.ends_with("eabihf") { "fpu" } else { "stack" };
        println!("cargo::rustc-cfg=m4");
        println!(r#"cargo::rustc-cfg=m4="{cache}""#);
    }
}

fn flags_promise_dsp() -> bool {
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let cpu = flags.rsplit('\x1f').find_map(|flag| flag.split_once("target-cpu="));
    cpu.is_some_and(|(_, cpu)| CORES_WITH_DSP.contains(&cpu)) && !flags.contains("-dsp")
}
