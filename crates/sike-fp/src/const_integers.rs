//! Integer arithmetic for the compiler to run on public constants. It is not constant-time.

/// ∏ base^power.
pub(crate) const fn product<const N: usize>(factors: &[(u64, u32)]) -> [u64; N] {
    let (mut value, mut i) = ([0; N], 0);
    value[0] = 1;
    while i < factors.len() {
        let (base, mut power) = factors[i];
        assert!(base >= 2, "each factor of p + 1 must be at least 2");
        while power > 0 {
            // As many factors as fit a limb, to keep the compiler's evaluation short.
            let most = 64 / (64 - base.leading_zeros());
            let count = if power < most { power } else { most };
            let (scaled, overflow) = scale(value, base.pow(count));
            assert!(overflow == 0, "the prime is too large");
            (value, power) = (scaled, power - count);
        }
        i += 1;
    }
    value
}

/// The exponent of 3 in a [`product`], and its part that neither 2 nor 3 divides.
pub(crate) const fn without_twos_and_threes<const N: usize>(
    factors: &[(u64, u32)],
) -> (usize, [u64; N]) {
    let (mut threes, mut rest, mut i) = (0, product(&[]), 0);
    while i < factors.len() {
        let (mut base, mut power) = factors[i];
        base >>= base.trailing_zeros();
        while base.is_multiple_of(3) {
            (base, threes) = (base / 3, threes + power as usize);
        }
        while base > 1 && power > 0 {
            (rest, power) = (scale(rest, base).0, power - 1);
        }
        i += 1;
    }
    (threes, rest)
}

pub(crate) const fn scale<const N: usize>(mut value: [u64; N], factor: u64) -> ([u64; N], u64) {
    let (mut carry, mut i) = (0, 0);
    while i < N {
        let wide = value[i] as u128 * factor as u128 + carry as u128;
        (value[i], carry) = (wide as u64, (wide >> 64) as u64);
        i += 1;
    }
    (value, carry)
}

pub(crate) const fn subtract<const N: usize>(mut a: [u64; N], b: &[u64; N]) -> ([u64; N], bool) {
    let (mut borrow, mut i) = (false, 0);
    while i < N {
        let wide = a[i] as i128 - b[i] as i128 - borrow as i128;
        (a[i], borrow) = (wide as u64, wide < 0);
        i += 1;
    }
    (a, borrow)
}

/// value·2^count modulo p.
pub(crate) const fn shift_left<const N: usize>(
    mut value: [u64; N],
    count: usize,
    p: &[u64; N],
) -> [u64; N] {
    let mut i = 0;
    while i < count {
        value = scale(value, 2).0;
        if let (smaller, false) = subtract(value, p) {
            value = smaller;
        }
        i += 1;
    }
    value
}

pub(crate) const fn bit_length<const N: usize>(value: &[u64; N]) -> usize {
    let mut top = N - 1;
    while top > 0 && value[top] == 0 {
        top -= 1;
    }
    64 * (top + 1) - value[top].leading_zeros() as usize
}

/// Of a value that is not zero.
pub(crate) const fn trailing_zeros<const N: usize>(value: &[u64; N]) -> usize {
    let mut low = 0;
    while value[low] == 0 {
        low += 1;
    }
    64 * low + value[low].trailing_zeros() as usize
}

/// value modulo p, for a value of a few p.
pub(crate) const fn residue<const N: usize>(mut value: [u64; N], p: &[u64; N]) -> [u64; N] {
    while let (smaller, false) = subtract(value, p) {
        value = smaller;
    }
    value
}

/// a²/R below 2p, for a < p < R/2.
pub(crate) const fn montgomery_square<const N: usize>(
    a: &[u64; N],
    p: &[u64; N],
    negated_inverse: u64,
) -> [u64; N] {
    let (mut sum, mut i) = ([0u64; N], 0);
    while i < N {
        let quotient = sum[0].wrapping_add(a[i].wrapping_mul(a[0])).wrapping_mul(negated_inverse);
        let (mut product, mut reduced, mut j) = (0u128, 0u128, 0);
        while j < N {
            product = (product >> 64) + sum[j] as u128 + a[i] as u128 * a[j] as u128;
            reduced = (reduced >> 64) + product as u64 as u128 + quotient as u128 * p[j] as u128;
            if j > 0 {
                sum[j - 1] = reduced as u64;
            }
            j += 1;
        }
        sum[N - 1] = ((product >> 64) + (reduced >> 64)) as u64;
        i += 1;
    }
    sum
}
