//! Loops over the table of sets.

/// Expands to the code in braces if a row's scheme is the wanted one, or `Any`, and is built.
#[doc(hidden)]
#[macro_export]
macro_rules! if_scheme {
    (Any, $scheme:ident { $($code:tt)* }) => { $crate::if_scheme! { $scheme, $scheme { $($code)* } } };
    (Plain, Plain { $($code:tt)* }) => { $($code)* };
    (Compressed, Compressed { $($code:tt)* }) => { $crate::if_compression_is_built! { $($code)* } };
    (Plain, Compressed $code:tt) => {};
    (Compressed, Plain $code:tt) => {};
}

/// Runs a block once for each uncompressed set, with the given name as an alias of the set.
///
/// ```
/// use sike_kem::ParameterSet;
///
/// sike_kem::for_each_set!(S => { println!("{}", S::NAME) });
/// ```
#[macro_export]
macro_rules! for_each_set {
    ($alias:ident => $body:block) => {
        $crate::with_sets!($crate::for_each_set! { @rows Plain $alias $body })
    };
    (@rows $wanted:ident $alias:ident $body:block
        $($set:ident $name:ident $scheme:ident $device:tt $columns:tt;)+
    ) => {{$(
        $crate::if_scheme! { $wanted, $scheme {{
            type $alias = $crate::$set;
            $body;
        }}}
    )+}};
}

/// As [`for_each_set!`], and then for the compressed sets if their feature is on.
#[macro_export]
macro_rules! for_each_kem_set {
    ($alias:ident => $body:block) => {
        $crate::with_sets!($crate::for_each_set! { @rows Any $alias $body })
    };
}

/// As [`for_each_set!`], for the compressed sets. Without their feature there are none.
#[macro_export]
macro_rules! for_each_compressed_set {
    ($alias:ident => $body:block) => {
        $crate::with_sets!($crate::for_each_set! { @rows Compressed $alias $body })
    };
}
