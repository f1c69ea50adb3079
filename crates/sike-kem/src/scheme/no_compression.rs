//! What stands in for the compressed scheme when its feature is off.

pub(crate) use sike_fp::Prime as SetPrime;

/// Expands to its argument if the feature `compressed` is on.
#[doc(hidden)]
#[macro_export]
macro_rules! if_compression_is_built {
    ($($code:tt)*) => {};
}
