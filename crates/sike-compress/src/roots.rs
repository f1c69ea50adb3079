//! Square roots with the official choice of sign, and tests for squares.

use crate::SmoothPrime;
use sike_fp::{Arithmetic, Field, Fp, Fp2, Lazy, Prime};
use subtle::{Choice, ConditionallySelectable};

/// The root ρ of a square, in constant time. For any other value the result means nothing.
pub fn square_root<P: SmoothPrime, B: Arithmetic<P>>(value: &Fp2<P, B>) -> Fp2<P, B> {
    value.root_if_square().0
}

/// Whether the real part is odd, or the imaginary part if that is zero. Of x and −x, one is odd.
#[inline(never)]
pub fn is_odd<P: Prime, B: Arithmetic<P>>(value: &Fp2<P, B>) -> Choice {
    let part = Fp::conditional_select(&value.real(), &value.imaginary(), value.real().is_zero());
    Choice::from(part.to_integer().as_ref()[0] as u8 & 1)
}

/// Whether a value is a square other than zero.
#[inline(never)]
pub fn is_square_vartime<P: Prime, B: Arithmetic<P>>(value: &Fp2<P, B>) -> bool {
    // The Montgomery radix is a square.
    let mut norm = (value.real().square() + value.imaginary().square()).to_montgomery();
    let mut prime = P::MODULUS.p;
    is_residue_vartime(norm.as_mut(), prime.as_mut())
}

/// Whether the Jacobi symbol (a/n) is 1 for an odd prime n, by the binary algorithm.
fn is_residue_vartime<'a>(mut a: &'a mut [u64], mut n: &'a mut [u64]) -> bool {
    if a.iter().all(|&limb| limb == 0) {
        return false;
    }
    let mut is_residue = true;
    while a.iter().any(|&limb| limb != 0) {
        while a[0] & 1 == 0 {
            let shift = a[0].trailing_zeros().min(63);
            shift_right(a, shift);
            is_residue ^= shift & 1 == 1 && matches!(n[0] & 7, 3 | 5);
        }
        if a.iter().rev().lt(n.iter().rev()) {
            (a, n) = (n, a);
            is_residue ^= a[0] & n[0] & 2 != 0;
        }
        let mut borrow = false;
        for (a, n) in a.iter_mut().zip(&*n) {
            (*a, borrow) = a.borrowing_sub(*n, borrow);
        }
        if let ([_, .., 0], [_, .., 0]) = (&*a, &*n) {
            let len = a.len() - 1;
            (a, n) = (&mut a[..len], &mut n[..len]);
        }
    }
    is_residue
}

/// By 1 to 63 bits.
fn shift_right(limbs: &mut [u64], shift: u32) {
    let mut carry = 0;
    for limb in limbs.iter_mut().rev() {
        (*limb, carry) = (*limb >> shift | carry, *limb << (64 - shift));
    }
}
