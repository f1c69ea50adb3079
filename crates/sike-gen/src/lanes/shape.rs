//! The choice of digits for a prime: the cheapest whose kernels pass the range analysis.

use super::method::Method;
use super::{doubles::Doubles, ifma, integers::Integers};
use crate::Modulus;

/// The instructions that multiply digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Multiplier {
    /// FMA on doubles.
    Doubles,
    /// AVX2's products of 32-bit integers.
    Integers,
    /// AVX-512 IFMA.
    Ifma,
}

/// Where the products' code is. Sharing it keeps a walk within the µop cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// In each kernel.
    Inline,
    /// In a subroutine that multiplies, and one that multiplies and reduces.
    Fused,
    /// In a subroutine that multiplies, and one that reduces.
    Separate,
    /// The same, with one level of Karatsuba's method.
    Karatsuba,
}

/// What is chosen by measurement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// The instructions.
    pub multiplier: Multiplier,
    /// The place of the products' code. IFMA has only [`Layout::Inline`].
    pub layout: Layout,
    /// The number of columns that are summed at a time.
    pub strip: usize,
}

/// All that decides the code of a prime's kernels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub(super) multiplier: Multiplier,
    pub(super) layout: Layout,
    pub(super) strip: usize,
    pub(super) bits: usize,
    pub(super) digits: usize,
    /// The Montgomery radix is 2^bits to this power.
    pub(super) quotient_digits: usize,
    /// A product's factors get carries if their digits exceed the reduced ones by these factors.
    pub(super) limits: [i128; 2],
    /// See [`Doubles::chain`].
    pub(super) chain: usize,
}

impl Shape {
    /// The shapes that are worth trying, the cheapest first.
    pub(super) fn candidates(modulus: &Modulus, recipe: Recipe) -> Vec<Self> {
        let Recipe { multiplier, layout, strip } = recipe;
        let (widths, all_limits): (_, &[[i128; 2]]) = match multiplier {
            Multiplier::Doubles => (40..=50, &[[4, 4], [2, 2], [1, 2], [1, 1]]),
            Multiplier::Integers => (24..=30, &[[4, 4], [2, 2], [1, 1]]),
            Multiplier::Ifma => (ifma::BITS..=ifma::BITS, &[[1, 1]]),
        };
        let mut shapes = Vec::new();
        for bits in widths {
            // The top digit may be a little wider than the others.
            let fewest = (modulus.bits() - 4).div_ceil(bits);
            for (digits, extra) in [(fewest, 0), (fewest, 1), (fewest + 1, 0)] {
                let chains = [2 * digits, digits, digits * 3 / 4, digits.div_ceil(2)];
                let chains = &chains[..if multiplier == Multiplier::Doubles { 4 } else { 1 }];
                for (&limits, &chain) in all_limits
                    .iter()
                    .flat_map(|limits| chains.iter().map(move |chain| (limits, chain)))
                {
                    let quotient_digits = digits + extra;
                    shapes.push(Self {
                        multiplier,
                        layout,
                        strip,
                        bits,
                        digits,
                        quotient_digits,
                        limits,
                        chain,
                    });
                }
            }
        }
        shapes.retain(|shape| shape.bits * shape.quotient_digits > modulus.bits() + 2);
        shapes.sort_by_key(|shape| shape.estimate(modulus));
        shapes
    }

    /// Roughly the instructions of two pairs of products and a pair of squares.
    fn estimate(&self, modulus: &Modulus) -> usize {
        let (n, per_product) =
            (self.digits, if self.multiplier == Multiplier::Doubles { 5 } else { 2 });
        let product = match self.layout {
            Layout::Karatsuba => 2 * n.div_ceil(2).pow(2) + (n / 2).pow(2),
            _ => n * n,
        };
        let reduction = self.quotient_digits * (n - modulus.zero_bits() / self.bits);
        let carried_factors = match self.limits {
            [4, 4] => 0,
            [2, 2] => 1,
            [1, 2] => 4,
            _ => 6,
        };
        let broken_chains = 2 * n.saturating_sub(self.chain) + usize::from(self.chain < 2 * n);
        per_product * (5 * product + 3 * reduction)
            + 60 * n
            + 3 * n * carried_factors
            + 10 * broken_chains
    }

    pub(super) fn method(&self) -> Box<dyn Method> {
        match self.multiplier {
            Multiplier::Doubles => Box::new(Doubles { bits: self.bits, chain: self.chain }),
            Multiplier::Integers => Box::new(Integers { bits: self.bits }),
            Multiplier::Ifma => Box::new(ifma::Ifma),
        }
    }
}
