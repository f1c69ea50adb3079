//! The tables in each set's folder: combs for the starting bases, and those of compression.

use anyhow::{Context, Result};
use sike_compress::{AffinePoint, Coordinates, Layout, SmoothPrime, is_odd};
use sike_curve::{Addend, Basis, Comb, Curve, Point};
use sike_fp::{Field, Fp2, Limbs, Portable, Prime};
use sike_kem::params::{ParameterSet, Side, starting_curve};

const SIDES: [(Side, &str); 2] = [(Side::Two, "two"), (Side::Three, "three")];

/// The path and content of each table.
pub(crate) fn files() -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    let mut add = |set: &str, name: String, table: Option<Vec<u8>>| {
        let folder = set.trim_start_matches("SIKE");
        let path = format!("crates/sike-kem/src/sets/data/{folder}/{name}.bin");
        let table = table.with_context(|| format!("the basis gives no {path}"))?;
        files.push((path, table));
        anyhow::Ok(())
    };
    for (side, name) in SIDES {
        sike_kem::for_each_kem_set!(S => {
            let (curve, basis) = (starting_curve::<S, _>(Portable), side.starting_basis::<S, _>(Portable));
            add(S::NAME, format!("comb-{name}"), comb(&curve, &basis, side.scalar_bits::<S>()))?;
        });
        sike_kem::for_each_compressed_set!(S => {
            let (layout, basis) = (S::SCHEME.layouts[side as usize], side.starting_basis::<S, _>(Portable));
            add(S::NAME, format!("pairing-{name}"), pairing(layout, &basis, S::SCHEME.choices.is_p_odd))?;
        });
    }
    Ok(files)
}

/// In the format that `sike-kem`'s module `comb` describes.
fn comb<P: Prime>(curve: &Curve<Fp2<P>>, basis: &Basis<Fp2<P>>, bits: usize) -> Option<Vec<u8>> {
    let mut addends = Vec::new();
    let last_terms =
        Comb::new(bits).precompute_vartime(curve, basis, |addend| addends.push(addend))?;
    let is_real = addends.as_flattened().iter().all(|value| value.imaginary().is_zero().into());
    Some([bytes(&addends, if is_real { 1 } else { 2 }), bytes(&last_terms, 2)].concat())
}

/// The first `parts` parts of each element.
fn bytes<P: Prime>(addends: &[Addend<Fp2<P>>], parts: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    for value in addends.as_flattened() {
        for limb in &P::Limbs::join(&mut value.to_montgomery())[..parts * P::Limbs::LEN] {
            bytes.extend(limb.to_le_bytes());
        }
    }
    bytes
}

fn pairing<P: SmoothPrime>(
    layout: Layout,
    basis: &Basis<Fp2<P>>,
    is_p_odd: bool,
) -> Option<Vec<u8>> {
    let mut p = AffinePoint::lift(&Fp2::from_u64(Portable, 6, 0), &Point::from_affine(basis.p));
    // Only ciphertexts show the sign, but any rule serves for the other side.
    if bool::from(is_odd(&p.y)) != is_p_odd {
        p.y = -p.y;
    }
    let mut table = vec![0; Coordinates::<P>::table_bytes(layout)];
    Coordinates::precompute_vartime(layout, basis, &p, &mut table).map(|()| table)
}
