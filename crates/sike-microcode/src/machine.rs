//! The timing of each datapath, as its hw/rtl/*/field_pkg.sv gives it.

/// A datapath starts one operation and writes one result in each cycle.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    /// From a sum's start to that of an operation that reads it. It is at least 3.
    pub sum_latency: usize,
    /// The same for a product.
    pub product_latency: usize,
    /// From one product's start to that of the next on the same multiplier.
    pub product_interval: usize,
    /// The multipliers form this many groups, and the groups take turns from cycle to cycle.
    pub phases: usize,
    /// The multipliers in each group.
    pub multipliers: usize,
    /// A product is divided by this power of 2.
    pub montgomery_bits: usize,
    pub(crate) microcode_words: usize,
    pub(crate) program_words: usize,
}

impl Machine {
    /// The unconventional-radix arithmetic, for every set.
    pub const UNCONVENTIONAL: Self = Self {
        sum_latency: 6,
        product_latency: 30,
        product_interval: 3,
        phases: 1,
        multipliers: 1,
        montgomery_bits: 0,
        microcode_words: 12288,
        program_words: 20480,
    };

    /// The systolic arithmetic for the set with this number.
    ///
    /// # Panics
    ///
    /// If hw/rtl/systolic has no such set.
    pub fn systolic(set: usize) -> Self {
        let (digits, digit_bits, multipliers) =
            [(20, 22, 3), (22, 23, 3), (26, 24, 3), (32, 24, 4)][set];
        Self {
            sum_latency: 5,
            product_latency: 3 * digits + 9,
            product_interval: 2 * digits,
            phases: 2,
            multipliers,
            montgomery_bits: digits * digit_bits,
            microcode_words: 12288,
            program_words: 8192,
        }
    }
}
