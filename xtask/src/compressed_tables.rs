//! The pairing and logarithm tables of the compressed sets.

use anyhow::{Context, Result};
use sike_compress::{AffinePoint, Coordinates, is_odd};
use sike_curve::Point;
use sike_fp::{Fp2, Portable};
use sike_kem::params::{ParameterSet, Side};

const FOLDER: &str = "crates/sike-kem/src/compressed/tables";

/// The path and content of each table.
pub(crate) fn files() -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    sike_kem::for_each_compressed_set!(S => {
        let prime = S::NAME.trim_start_matches("SIKE").trim_end_matches("_compressed");
        for (side, name) in [(Side::Two, "two"), (Side::Three, "three")] {
            let path = format!("{FOLDER}/{prime}-{name}.bin");
            let table = table::<S>(side).with_context(|| format!("cannot compute {path}"))?;
            files.push((path, table));
        }
    });
    Ok(files)
}

fn table<S: ParameterSet>(side: Side) -> Option<Vec<u8>> {
    let (constants, basis) = (S::COMPRESSION?, side.starting_basis::<S, _>(Portable));
    let mut p = AffinePoint::lift(&Fp2::from_u64(Portable, 6, 0), &Point::from_affine(basis.p));
    // Only ciphertexts show the sign, but any rule serves for the other side.
    if bool::from(is_odd(&p.y)) != constants.is_p_odd {
        p.y = -p.y;
    }
    let layout = constants.layouts[side as usize];
    let mut table = vec![0; Coordinates::<S::Prime>::table_bytes(layout)];
    Coordinates::precompute_vartime(layout, &basis, &p, &mut table).map(|()| table)
}
