//! Constant-time comparisons notice every difference.

use crate::bad_input::assert_rejected;
use crate::support::{TestRng, test_each_set};
use sike_curve::{Basis, ladder};
use sike_fp::{Field, Fp, Fp2, Limbs, Portable, Prime};
use sike_kem::{Backend, ByteArray, ParameterSet, SecretKey, Seed, SharedSecret, pke};

/// `base` with each other value of each byte.
fn neighbours<A: ByteArray>(base: A) -> impl Iterator<Item = A> {
    (0..A::LEN).flat_map(move |position| {
        (1..=u8::MAX).map(move |difference| {
            let mut bytes = base;
            bytes.as_mut()[position] ^= difference;
            bytes
        })
    })
}

fn every_byte_of_a_secret<S: ParameterSet>() {
    let shared = SharedSecret::<S>::new(ByteArray::ZERO);
    assert_eq!(shared, shared.clone());
    assert!(neighbours(*shared.as_bytes()).all(|other| SharedSecret::new(other) != shared));

    let seed = Seed::<S>::new(ByteArray::ZERO);
    for bytes in neighbours(*seed.as_bytes()) {
        let cut = Seed::<S>::new(bytes);
        assert_eq!(cut == seed, cut.as_bytes() == seed.as_bytes());
        assert_eq!(Seed::<S>::from_bytes(bytes.as_ref()).is_ok(), cut.as_bytes() == &bytes);
    }
}

fn every_bit_of_an_element<S: ParameterSet>() {
    let element = |limbs| Fp2::<S::Prime>::from_montgomery(Portable, limbs);
    let ordinary = Fp2::<S::Prime>::from_u64(Portable, 3, 5).invert();
    for base in [ordinary, ordinary.zero()] {
        assert_eq!(base, element(base.to_montgomery()));
        for (part, bit) in (0..S::Prime::MODULUS.bits - 1).flat_map(|bit| [(0, bit), (1, bit)]) {
            let mut limbs = base.to_montgomery();
            limbs[part].as_mut()[bit / 64] ^= 1 << (bit % 64);
            assert_ne!(element(limbs), base, "bit {bit} of part {part}");
        }
    }
    let mut top_bit = <S::Prime as Prime>::Limbs::ZERO;
    let bit = S::Prime::MODULUS.bits - 1;
    top_bit.as_mut()[bit / 64] = 1 << (bit % 64);
    assert_ne!(element([top_bit, Limbs::ZERO]), ordinary.zero());
    assert_ne!(element([Limbs::ZERO, top_bit]), ordinary.zero());
    assert_eq!(element([S::Prime::MODULUS.p; 2]), ordinary.zero());
}

/// The scalar 0 has the kernel ⟨P⟩ whatever Q is. With −Q in its place the message still decrypts,
/// so only the comparison of the last coordinate can reject the ciphertext.
fn one_wrong_point_in_a_ciphertext<S: ParameterSet>() {
    let key = SecretKey::from_seed(&Seed::<S>::new(ByteArray::ZERO));
    let (honest, _) = key.public_key().encapsulate(&mut TestRng::new(2)).unwrap();
    let size = 2 * Fp::<S::Prime>::BYTES;
    let [p, q, p_minus_q] = [0, 1, 2].map(|index| {
        Fp2::<S::Prime>::from_bytes(Portable, &honest.as_ref()[index * size..][..size]).unwrap()
    });
    let basis = Basis { p, q, p_minus_q };
    let p_plus_q = ladder(&basis.curve(), &basis, &[1], 1).to_affine();
    let mut forged = honest.as_ref().to_vec();
    forged.splice(2 * size..3 * size, p_plus_q.bytes());

    let decrypt = |bytes| pke::decrypt(&key, &sike_kem::Ciphertext::from_bytes(bytes).unwrap());
    assert_eq!(decrypt(&forged).unwrap(), decrypt(honest.as_ref()).unwrap());
    Backend::available().for_each(|backend| assert_rejected(backend, &key, &forged));
}

test_each_set!(every_byte_of_a_secret, every_bit_of_an_element, one_wrong_point_in_a_ciphertext);
