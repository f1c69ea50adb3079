//! Generating, exporting and importing keys, and every reason to refuse one.

use crate::affine::{AffineCurve, AffinePoint, number};
use crate::support::{TestRng, test_each_set, test_key};
use sike_curve::Basis;
use sike_fp::{Field, Fp2, Portable, Prime};
use sike_kem::params::{Side, starting_curve};
use sike_kem::sidh::{self, Alice};
use sike_kem::{ByteArray, Ciphertext, Error, ParameterSet, PublicKey, SecretKey, Seed};
use sike_kem::{SikeP434, SikeP503, SikeP503Round1};

fn encode<P: Prime>(coordinates: [Fp2<P>; 3]) -> Vec<u8> {
    coordinates.iter().flat_map(Fp2::bytes).collect()
}

fn keys_survive_export<S: ParameterSet>() {
    let key = test_key::<S>();
    assert_eq!(SecretKey::from_bytes((*key.to_bytes()).as_ref()).as_ref(), Ok(&key));
    assert_eq!(PublicKey::from_bytes(key.public_key().as_ref()).as_ref(), Ok(key.public_key()));
    assert_eq!(Seed::from_bytes(key.seed().as_bytes().as_ref()).as_ref(), Ok(key.seed()));

    let (expected, found) = (S::PublicKeyBytes::LEN, S::SecretKeyBytes::LEN);
    let as_public = PublicKey::<S>::from_bytes((*key.to_bytes()).as_ref());
    assert_eq!(as_public, Err(Error::Length { expected, found }));
    let as_secret = SecretKey::<S>::from_bytes(key.public_key().as_ref());
    assert_eq!(as_secret, Err(Error::Length { expected: found, found: expected }));
    assert!(matches!(Ciphertext::<S>::from_bytes(&[]), Err(Error::Length { found: 0, .. })));
}

/// Builds bad bases from the starting ones, which are the keys of the empty walk.
fn each_bad_basis_has_its_error<S: ParameterSet>() {
    for (side, base) in [(Side::Two, 2), (Side::Three, 3)] {
        let import = |coordinates| match side {
            Side::Two => PublicKey::<S>::from_bytes(&encode(coordinates)).map(drop),
            Side::Three => sidh::PublicKey::<S, Alice>::from_bytes(&encode(coordinates)).map(drop),
        };
        let basis = side.starting_basis::<S, _>(Portable);
        let n = |n| number(basis.p, n);
        let a = n(4) * starting_curve::<S, _>(Portable).a24().to_affine() - n(2);
        let (curve, p, q) = AffineCurve::lift(a, &basis);
        let import_on = |curve: &AffineCurve<_>, p: AffinePoint<_>, q: AffinePoint<_>| {
            let difference = curve.add(p, q.map(|(x, y): (_, Fp2<S::Prime>)| (x, -y)));
            import([p, q, difference].map(|point| point.unwrap().0))
        };
        let times = |point, k| curve.multiply(point, &[k]);

        assert_eq!(import_on(&curve, p, q), Ok(()));
        assert_eq!(import_on(&curve, times(p, base), q), Err(Error::WrongOrder));
        assert_eq!(import_on(&curve, p, times(q, base)), Err(Error::WrongOrder));
        assert_eq!(import_on(&curve, times(q, 5), q), Err(Error::DependentPoints));
        assert_eq!(import_on(&curve, curve.add(q, times(p, base)), q), Err(Error::DependentPoints));
        let swapped = if side == Side::Two { Err(Error::SwappedBasis) } else { Ok(()) };
        assert_eq!(import_on(&curve, q, p), swapped);
        assert_eq!(import_on(&curve, p, curve.add(p, q)), swapped);

        let Basis { p, q, p_minus_q } = basis;
        assert_eq!(import([p, q, p.zero()]), Err(Error::WrongOrder));
        assert_eq!(import([p, q, p_minus_q + n(1)]), Err(Error::WrongOrder));
        if side == Side::Three {
            // Adding (0, 0) to P inverts x(P) and x(P − Q), and doubles its order.
            assert_eq!(import([p.invert(), q, p_minus_q.invert()]), Err(Error::WrongOrder));
        }
        for a in [n(2), -n(2)] {
            let (singular, point) = AffineCurve::through(a, n(5));
            let triple = singular.multiply(point, &[3]);
            assert_eq!(import_on(&singular, triple, point), Err(Error::SingularCurve));
        }
    }
}

test_each_set!(keys_survive_export, each_bad_basis_has_its_error);

#[test]
fn damaged_secret_keys_are_refused() {
    let import_with = |index: usize, bit: u8| {
        let mut bytes = test_key::<SikeP434>().to_bytes();
        bytes[index] ^= bit;
        SecretKey::<SikeP434>::from_bytes(&*bytes).map(drop)
    };
    assert_eq!(import_with(16, 1), Err(Error::KeyMismatch));
    assert_eq!(import_with(43, 2), Err(Error::ScalarOutOfRange));
    assert_eq!(import_with(373, 1), Err(Error::KeyMismatch));

    let old = test_key::<SikeP503Round1>().to_bytes();
    assert_eq!(SecretKey::<SikeP503>::from_bytes(&*old), Err(Error::KeyMismatch));
}

#[test]
fn a_seed_loses_only_its_excess_bits() {
    let mut expected = [0xff; 44];
    expected[43] = 1;
    assert_eq!(Seed::<SikeP434>::new([0xff; 44]).as_bytes(), &expected);
}

#[test]
fn each_draw_has_its_size_and_its_error_is_returned() {
    let mut rng = TestRng::new(0);
    let key = SecretKey::<SikeP434>::generate(&mut rng).unwrap();
    key.public_key().encapsulate(&mut rng).unwrap();
    assert_eq!(rng.draws, [16, 28, 16]);

    assert!(SecretKey::<SikeP434>::generate(&mut TestRng::failing_at(0)).is_err());
    assert!(SecretKey::<SikeP434>::generate(&mut TestRng::failing_at(1)).is_err());
    assert!(key.public_key().encapsulate(&mut TestRng::failing_at(0)).is_err());
}
