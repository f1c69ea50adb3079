//! Carries and products of single limbs, in the target's own word size.

#[cfg(not(target_pointer_width = "64"))]
pub(crate) use by_halves::*;
#[cfg(target_pointer_width = "64")]
pub(crate) use whole::*;

#[cfg(any(target_pointer_width = "64", test))]
mod whole {
    #[inline(always)]
    pub(crate) fn add_with_carry(a: u64, b: u64, carry: bool) -> (u64, bool) {
        a.carrying_add(b, carry)
    }

    #[inline(always)]
    pub(crate) fn sub_with_borrow(a: u64, b: u64, borrow: bool) -> (u64, bool) {
        a.borrowing_sub(b, borrow)
    }

    /// The low and high limb of a·b + c + d, which cannot overflow.
    #[inline(always)]
    pub(crate) fn multiply_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
        a.carrying_mul_add(b, d, c)
    }
}

/// A 32-bit CPU finds the carry of a 64-bit sum by comparing, which may compile to a branch.
/// Sums of 32-bit halves show their carry as a number, and a·b + c + d on halves is ARM's UMAAL.
#[cfg(any(not(target_pointer_width = "64"), test))]
mod by_halves {
    #[inline(always)]
    fn split(limb: u64) -> [u64; 2] {
        [limb & 0xffff_ffff, limb >> 32]
    }

    #[inline(always)]
    pub(crate) fn add_with_carry(a: u64, b: u64, carry: bool) -> (u64, bool) {
        let ([a0, a1], [b0, b1]) = (split(a), split(b));
        let [low, carry] = split(a0.wrapping_add(b0).wrapping_add(carry.into()));
        let [high, carry] = split(a1.wrapping_add(b1).wrapping_add(carry));
        (high << 32 | low, carry & 1 == 1)
    }

    #[inline(always)]
    pub(crate) fn sub_with_borrow(a: u64, b: u64, borrow: bool) -> (u64, bool) {
        let (difference, carry) = add_with_carry(a, !b, !borrow);
        (difference, !carry)
    }

    /// The low and high limb of a·b + c + d, which cannot overflow.
    #[inline(always)]
    pub(crate) fn multiply_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
        let step = |a: u64, b: u64, c: u64, d: u64| {
            split(a.wrapping_mul(b).wrapping_add(c).wrapping_add(d))
        };
        let ([a0, a1], [b0, b1], [c0, c1], [d0, d1]) = (split(a), split(b), split(c), split(d));
        let [word0, carry] = step(a0, b0, c0, d0);
        let [word1, word2] = step(a1, b0, c1, carry);
        let [word1, carry] = step(a0, b1, word1, d1);
        let [word2, word3] = step(a1, b1, word2, carry);
        (word1 << 32 | word0, word3 << 32 | word2)
    }
}

#[cfg(test)]
mod tests {
    use super::{by_halves, whole};

    #[test]
    fn both_word_sizes_agree_on_edge_values() {
        let edges = [0, 1, 0xffff_ffff, 1 << 32, 1 << 63, 0x9e37_79b9_7f4a_7c15, !0 << 32, !1, !0];
        let pairs = || edges.into_iter().flat_map(|a| edges.map(|b| (a, b)));
        for (a, b) in pairs() {
            for bit in [false, true] {
                assert_eq!(by_halves::add_with_carry(a, b, bit), whole::add_with_carry(a, b, bit));
                assert_eq!(
                    by_halves::sub_with_borrow(a, b, bit),
                    whole::sub_with_borrow(a, b, bit)
                );
            }
            for (c, d) in pairs() {
                assert_eq!(by_halves::multiply_add(a, b, c, d), whole::multiply_add(a, b, c, d));
            }
        }
    }
}
