//! That the other tests meet the back ends which they should.

use sike_kem::Backend;

/// Under an emulator, `SIKE_BACKENDS` lists what the CPU must offer, with the default last.
#[test]
fn the_expected_ones_are_available() {
    let names: Vec<&str> = Backend::available().map(Backend::name).collect();
    assert_eq!(names.first(), Some(&"portable"));
    assert_eq!(names.last(), Some(&Backend::fastest().name()));
    for name in Backend::NAMES {
        assert_eq!(name.parse::<Backend>().is_ok(), names.contains(name), "{name}");
    }
    if let Ok(expected) = std::env::var("SIKE_BACKENDS") {
        assert_eq!(names.join(" "), expected);
    }
}

#[test]
fn they_are_found_by_name() {
    for backend in Backend::available() {
        assert_eq!(backend.name().to_uppercase().parse(), Ok(backend));
    }
    assert_eq!("quantum".parse::<Backend>(), Err(sike_kem::BackendError::Unknown));
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_default_is_the_best_that_the_cpu_has() {
    use std::is_x86_feature_detected as has;
    let expected = match (has!("adx") && has!("bmi2"), has!("avx512ifma") && has!("avx512vbmi2")) {
        (true, true) => "ifma",
        (true, false) if has!("avx2") && has!("fma") && is_zen_3_or_later() => "avx2",
        (true, false) => "adx",
        (false, _) => "portable",
    };
    assert_eq!(Backend::fastest().name(), expected);
}

#[cfg(target_arch = "x86_64")]
fn is_zen_3_or_later() -> bool {
    use std::arch::x86_64::__cpuid;
    let vendor = __cpuid(0);
    let name = [vendor.ebx, vendor.edx, vendor.ecx].map(u32::to_le_bytes).concat();
    name == b"AuthenticAMD" && __cpuid(1).eax >> 20 & 0xff >= 0xa
}
