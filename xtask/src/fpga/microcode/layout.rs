//! Where the bytes of one parameter set lie: in the mailbox, and in the ROM of constants.

use super::assembler::Span;
use sike_curve::{Basis, Torsion};
use sike_device::registers;
use sike_fp::{Field, Fp2, Portable};
use sike_kem::params::Side;
use sike_kem::{ByteArray, ParameterSet};

/// The constants start with the byte 1.
pub(super) const CONSTANTS: usize = 0x1000;
pub(super) const INVARIANT: usize = 0x000;
pub(super) const RECODED: usize = 0x100;
/// Bytes that are never written.
pub(super) const ZEROS: usize = 0x3c0;

/// The numbers of one side's walks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Secret {
    pub(super) torsion: Torsion,
    pub(super) scalar: Span,
    pub(super) scalar_bits: usize,
}

pub(super) struct Layout {
    pub(super) e3: usize,
    pub(super) prime_bits: usize,
    pub(super) fp_bytes: usize,
    pub(super) two: Secret,
    pub(super) three: Secret,
    pub(super) rejection_secret: Span,
    pub(super) message: Span,
    pub(super) shared_secret: Span,
    pub(super) public_key: Span,
    pub(super) c0: Span,
    pub(super) c1: Span,
    pub(super) invariant: Span,
    /// Room to encode c0 again.
    pub(super) recoded: Span,
    /// The starting bases of the 2-torsion and of the 3-torsion, then M/256, then M² unless M = 1.
    pub(super) elements: usize,
    /// p − 2.
    pub(super) exponent: usize,
}

impl Layout {
    /// Appends the set's constants to the ROM, for Montgomery's factor M = 2^`montgomery_bits`.
    pub(super) fn new<S: ParameterSet>(rom: &mut Vec<u8>, montgomery_bits: usize) -> Self {
        if rom.is_empty() {
            rom.push(1);
        }
        let number = |value: u64| Fp2::<S::Prime>::from_u64(Portable, value, 0);
        let elements = CONSTANTS + rom.len();
        for side in [Side::Two, Side::Three] {
            let Basis { p, q, p_minus_q } = side.starting_basis::<S, _>(Portable);
            rom.extend([p, q, p_minus_q].iter().flat_map(Fp2::bytes));
        }
        let factor = (0..montgomery_bits).fold(number(1), |power, _| power + power);
        rom.extend((factor * number(256).invert()).real().bytes());
        if montgomery_bits > 0 {
            rom.extend((factor * factor).real().bytes());
        }
        let exponent = CONSTANTS + rom.len();
        rom.extend((-number(2)).real().bytes());

        let span = |address: usize, length: usize| Span { address, length };
        let secret = |side: Side, address: usize| Secret {
            torsion: side.torsion::<S>(),
            scalar: span(address, side.scalar_bits::<S>().div_ceil(8)),
            scalar_bits: side.scalar_bits::<S>(),
        };
        let (points, message) = (S::PublicKeyBytes::LEN, S::MessageBytes::LEN);
        Self {
            e3: S::E3,
            prime_bits: <S::Prime as sike_fp::Prime>::MODULUS.bits,
            fp_bytes: points / 6,
            invariant: span(INVARIANT, S::InvariantBytes::LEN),
            two: secret(Side::Two, 0x0c0),
            recoded: span(RECODED, points),
            rejection_secret: span(usize::from(registers::REJECTION_SECRET), message),
            three: secret(Side::Three, usize::from(registers::SCALAR)),
            message: span(usize::from(registers::MESSAGE), message),
            shared_secret: span(usize::from(registers::SHARED_SECRET), S::SharedSecretBytes::LEN),
            public_key: span(usize::from(registers::PUBLIC_KEY), points),
            c0: span(usize::from(registers::CIPHERTEXT), points),
            c1: span(usize::from(registers::CIPHERTEXT) + points, message),
            elements,
            exponent,
        }
    }
}
