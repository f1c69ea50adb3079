//! Runs each operation with extreme and ordinary secrets, for `cargo xtask constant-time` to watch.
//!
//! After each run it reports a line: back end, subject, operation, and memcheck's number of errors.
//! Runs with the same first three words must look the same from outside.
#![no_std]

#[allow(dead_code, reason = "the features may choose no set")]
mod compressed;
mod field;
#[allow(dead_code, reason = "the features may choose no set")]
mod kem;
mod secrets;
mod watch;

use core::fmt;
use sike_fp::Backend;
use sike_fp::primes::{P434, P503, P610, P751, P964};

macro_rules! probe_chosen_sets {
    ($module:ident, $backend:ident, $report:ident: $($feature:literal $set:ident,)+) => {$(
        #[cfg(feature = $feature)]
        $module::probe::<sike_kem::$set>($backend, $report);
    )+};
}

/// Probes what the features have chosen, on every back end.
#[inline(never)]
pub fn run(report: &mut dyn FnMut(fmt::Arguments<'_>)) {
    for backend in Backend::available() {
        if cfg!(feature = "fields") {
            field::probe::<P434>("p434", backend, report);
            field::probe::<P503>("p503", backend, report);
            field::probe::<P610>("p610", backend, report);
            field::probe::<P751>("p751", backend, report);
            field::probe::<P964>("p964", backend, report);
        }
        probe_chosen_sets!(kem, backend, report:
            "sikep434" SikeP434,
            "sikep503" SikeP503,
            "sikep610" SikeP610,
            "sikep751" SikeP751,
            "sikep503_round1" SikeP503Round1,
            "sikep751_round1" SikeP751Round1,
            "sikep964_round1" SikeP964Round1,
        );
        probe_chosen_sets!(compressed, backend, report:
            "sikep434_compressed" SikeP434Compressed,
            "sikep503_compressed" SikeP503Compressed,
            "sikep610_compressed" SikeP610Compressed,
            "sikep751_compressed" SikeP751Compressed,
        );
    }
}
