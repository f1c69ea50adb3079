//! Carries and products of single limbs, in the target's own word size.
//!
//! A carry is the number 0 or 1, from the upper half of a wider sum or from the CPU. As a `bool`
//! it would come from comparisons joined by "or", which the compiler may turn into branches.

#[cfg(not(target_pointer_width = "64"))]
pub(crate) use by_halves::*;
#[cfg(target_pointer_width = "64")]
pub(crate) use whole::*;

#[cfg(any(target_pointer_width = "64", test))]
mod whole {
    #[inline(always)]
    pub(crate) fn add_with_carry(a: u64, b: u64, carry: u64) -> (u64, u64) {
        core::cfg_select! {
            // The compiler does not find the chain of `adc` in the wide sums.
            target_arch = "x86_64" => {
                let mut sum = 0;
                let carry = core::arch::x86_64::_addcarry_u64(carry as u8, a, b, &mut sum);
                (sum, carry.into())
            }
            _ => {
                let sum = u128::from(a).wrapping_add(b.into()).wrapping_add(carry.into());
                (sum as u64, (sum >> 64) as u64)
            }
        }
    }

    /// The low and high limb of a·b + c + d, which cannot overflow.
    #[inline(always)]
    pub(crate) fn multiply_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
        a.carrying_mul_add(b, d, c)
    }
}

/// On a 32-bit CPU the wider sums are those of halves, and a·b + c + d on halves is ARM's UMAAL.
#[cfg(any(not(target_pointer_width = "64"), test))]
mod by_halves {
    #[inline(always)]
    fn split(limb: u64) -> [u64; 2] {
        [limb & 0xffff_ffff, limb >> 32]
    }

    #[inline(always)]
    pub(crate) fn add_with_carry(a: u64, b: u64, carry: u64) -> (u64, u64) {
        let ([a0, a1], [b0, b1]) = (split(a), split(b));
        let [low, carry] = split(a0.wrapping_add(b0).wrapping_add(carry));
        let [high, carry] = split(a1.wrapping_add(b1).wrapping_add(carry));
        (high << 32 | low, carry)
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
        let edges: [u64; 9] =
            [0, 1, 0xffff_ffff, 1 << 32, 1 << 63, 0x9e37_79b9_7f4a_7c15, !0 << 32, !1, !0];
        let pairs = || edges.into_iter().flat_map(|a| edges.map(|b| (a, b)));
        for (a, b) in pairs() {
            for carry in [0, 1] {
                let (sum, is_carried) = a.carrying_add(b, carry == 1);
                assert_eq!(whole::add_with_carry(a, b, carry), (sum, is_carried.into()));
                assert_eq!(by_halves::add_with_carry(a, b, carry), (sum, is_carried.into()));
            }
            for (c, d) in pairs() {
                assert_eq!(by_halves::multiply_add(a, b, c, d), whole::multiply_add(a, b, c, d));
            }
        }
    }
}
