//! The timing of each datapath, as its hw/rtl/*/field_pkg.sv gives it.

/// A datapath starts one operation and writes one result in each cycle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Machine {
    /// From a sum's start to that of an operation that reads it.
    pub(crate) sum_latency: usize,
    pub(crate) product_latency: usize,
    /// From one product's start to that of the next on the same multiplier.
    pub(crate) product_interval: usize,
    /// Each multiplier starts products in one of so many cycles only.
    pub(crate) phases: usize,
    /// The multipliers of each phase.
    pub(crate) multipliers: usize,
    /// A product is divided by this power of 2.
    pub(crate) montgomery_bits: usize,
    pub(super) microcode_words: usize,
    pub(super) program_words: usize,
}

impl Machine {
    pub(crate) const UNCONVENTIONAL: Self = Self {
        sum_latency: 6,
        product_latency: 30,
        product_interval: 3,
        phases: 1,
        multipliers: 1,
        montgomery_bits: 0,
        microcode_words: 12288,
        program_words: 20480,
    };

    /// For the set with this number.
    pub(crate) fn systolic(set: usize) -> Self {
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
