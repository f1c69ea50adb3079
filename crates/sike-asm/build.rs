//! Enables the Cortex-M kernels by the target's name, as stable `cfg` does not see the DSP extension.

use std::{env, fs, path::PathBuf};

/// The Armv8-M cores whose name makes the compiler itself assume the DSP extension.
const CORES_WITH_DSP: [&str; 4] = ["cortex-m33", "cortex-m35p", "cortex-m55", "cortex-m85"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(m4)");
    let target = env::var("TARGET").unwrap_or_default();
    let core = named_core_with_dsp().filter(|_| target.starts_with("thumbv8m.main-none-"));
    if target.starts_with("thumbv7em-none-") || core.is_some() {
        println!("cargo::rustc-cfg=m4");
        // With link-time optimisation, a naked function is assembled as if no core had been named.
        let directive = core.map(|core| format!(".cpu {core}")).unwrap_or_default();
        println!("cargo::rustc-env=SIKE_CPU_DIRECTIVE={directive}");
        // Another crate's `env!` would not see that, so its kernels get the text from a macro.
        let source = format!(
            "#[doc(hidden)] #[macro_export] macro_rules! m4_cpu_directive {{ () => {{ {directive:?} }} }}"
        );
        let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
        fs::write(folder.join("cpu_directive.rs"), source).expect("OUT_DIR is writable");
    }
}

fn named_core_with_dsp() -> Option<&'static str> {
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").ok().filter(|flags| !flags.contains("-dsp"))?;
    let (_, named) = flags.rsplit('\x1f').find_map(|flag| flag.split_once("target-cpu="))?;
    CORES_WITH_DSP.into_iter().find(|&core| core == named)
}
