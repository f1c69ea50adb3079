//! The constants of a compressed set.

use crate::hash::Purpose;
use crate::scheme::scalar::Scalar;
use crate::scheme::start::{Side, Start};
use sike_compress::{Coordinates, Layout, SmoothPrime};

/// A prime that a set can have.
pub trait SetPrime: SmoothPrime {
    /// Lends `work` the space for the record of a walk, whose length generic code cannot name.
    #[doc(hidden)]
    fn with_record<F: Copy, T>(fill: F, work: impl FnOnce(&mut [F]) -> T) -> T;
}

macro_rules! set_primes {
    ($($prime:ident $module:ident $e2:literal $e3:literal;)+) => {$(
        impl SetPrime for sike_fp::primes::$prime {
            #[inline(never)]
            fn with_record<F: Copy, T>(fill: F, work: impl FnOnce(&mut [F]) -> T) -> T {
                // A step of degree 4 records three elements, and one of degree 3 two.
                const BY_FOUR: usize = 3 * ($e2 / 2);
                const LENGTH: usize = if BY_FOUR > 2 * $e3 { BY_FOUR } else { 2 * $e3 };
                #[cfg(feature = "heap")]
                let record = &mut alloc::vec![fill; LENGTH];
                #[cfg(not(feature = "heap"))]
                let record = &mut [fill; LENGTH];
                work(record)
            }
        }
    )+};
}

sike_fp::with_primes!(set_primes! {});

/// What does not follow from the prime and the bases.
pub struct Choices {
    /// The bits of G(m ‖ pk) that make a scalar.
    pub(crate) message_bits: usize,
    /// The real part of Elligator's non-square, whose imaginary part is 1.
    pub(crate) non_square: u64,
    /// Whether y(P) is odd in the basis of `Side::Two`.
    pub is_p_odd: bool,
    /// The places of a logarithm's digits, by `Side`. They keep the tables smaller than those of
    /// Microsoft's library.
    pub(crate) windows: [usize; 2],
}

/// A compressed set's constants. What is public here is for the generator of the tables.
pub struct Compressed<P: SetPrime> {
    pub(super) start: Start<P>,
    /// The set's choices.
    pub choices: Choices,
    /// The layouts of the tables, by `Side`.
    pub layouts: [Layout; 2],
    /// The strategy of a ciphertext's walk, which decides its sign.
    pub(super) splits: &'static [u16],
    /// `None` while a table is stale, so that its generator still builds.
    coordinates: [Option<Coordinates<'static, P>>; 2],
}

impl<P: SetPrime> Compressed<P> {
    pub(crate) const fn new(
        start: Start<P>,
        choices: Choices,
        splits: &'static [u16],
        tables: [&'static [u8]; 2],
    ) -> Self {
        let two = Layout { torsion: Side::Two.torsion_of::<P>(), window: choices.windows[0] };
        let three = Layout { torsion: Side::Three.torsion_of::<P>(), window: choices.windows[1] };
        let coordinates = [Coordinates::new(two, tables[0]), Coordinates::new(three, tables[1])];
        Self { start, choices, layouts: [two, three], splits, coordinates }
    }

    pub(super) fn coordinates(&self, side: Side) -> &Coordinates<'static, P> {
        self.coordinates[side as usize].as_ref().expect("the tables have been generated")
    }

    /// Three times the first bits of G(m ‖ pk).
    pub(super) fn scalar_of_message(&self, public_key: &[u8], message: &[u8]) -> Scalar {
        Scalar::new(const { Side::Three.scalars::<P>() }, |scalar| {
            (self.start.hash)(Purpose::Scalar, &[message, public_key], scalar);
            let mut carry = 0;
            for (i, byte) in scalar.iter_mut().enumerate() {
                let bits = self.choices.message_bits.saturating_sub(8 * i).min(8);
                (*byte, carry) = (*byte & (0xffu16 >> (8 - bits)) as u8).carrying_mul(3, carry);
            }
        })
    }
}
