//! From the name of one of the co-processor's sets to its type.

/// Returns `$body`, with `$alias` as the type of the set that has the name `$name`.
macro_rules! return_with_set {
    ($name:expr, $alias:ident => $body:expr) => {{
        sike_device::for_each_device_set!($alias => {
            if $name == $alias::NAME {
                return $body;
            }
        });
        anyhow::bail!("the co-processor has no {}", $name)
    }};
}
pub(crate) use return_with_set;
