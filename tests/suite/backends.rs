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
