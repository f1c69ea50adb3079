#![no_main]

libfuzzer_sys::fuzz_target!(|raw: &[u8]| sike_fuzz::containers(raw));
