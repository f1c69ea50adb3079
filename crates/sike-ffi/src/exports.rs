//! The exported names. `cargo xtask test-c` checks them against the header.

use crate::boundary::{Input, Output};
use crate::{kem, sidh};
use core::ffi::c_int;
use sike_kem::sidh::{Alice, Bob};

macro_rules! export {
    ([$($name:expr),+] = $function:expr, $($argument:ident: $type:ty),+) => {
        const _: () = {
            // SAFETY: the name has its set in it, and means this signature wherever it is used.
            #[unsafe(export_name = concat!($($name),+))]
            extern "C" fn exported($($argument: $type),+) -> c_int {
                $function($($argument),+)
            }
        };
    };
}

macro_rules! export_kem {
    ($set:ty, $name:expr) => {
        export!(["crypto_kem_keypair_SIKE", $name] = kem::keypair::<$set>, pk: Output, sk: Output);
        export!(["crypto_kem_enc_SIKE", $name] = kem::encapsulate::<$set>, ct: Output, ss: Output, pk: Input);
        export!(["crypto_kem_dec_SIKE", $name] = kem::decapsulate::<$set>, ss: Output, ct: Input, sk: Input);
    };
}

/// Microsoft's names for a compressed set have the prime and then `_Compressed`, except that
/// `random_mod_order` has the name of the uncompressed set's. So that one function serves both.
macro_rules! export_sidh {
    (Plain, $set:ty, $name:ident, $prime:ident, $role:ty, $letter:literal) => {
        export!(["random_mod_order_", $letter, "_SIDH", stringify!($name)] =
            sidh::random_secret::<$set, $role>, secret: Output);
        export_sidh!($set, stringify!($name), $role, $letter);
    };
    (Compressed, $set:ty, $name:ident, $prime:ident, $role:ty, $letter:literal) => {
        export_sidh!($set, concat!(prime_name!($prime), "_Compressed"), $role, $letter);
    };
    ($set:ty, $name:expr, $role:ty, $letter:literal) => {
        export!(["EphemeralKeyGeneration_", $letter, "_SIDH", $name] = sidh::public_key::<$set, $role>,
            secret: Input, public_key: Output);
        export!(["EphemeralSecretAgreement_", $letter, "_SIDH", $name] = sidh::agree::<$set, $role>,
            secret: Input, peer: Input, shared: Output);
    };
}

/// Defines `prime_name!`, which turns `P434` into `"p434"`.
macro_rules! name_primes {
    ($($prime:ident $module:ident $e2:literal $e3:literal;)+) => {
        macro_rules! prime_name {
            $(($prime) => { stringify!($module) };)+
        }
    };
}

sike_fp::with_primes!(name_primes! {});

macro_rules! export_sets {
    ($($set:ident $name:ident $scheme:ident $device:tt ($prime:ident, $($column:tt)*);)+) => {$(
        export_kem!(sike_kem::$set, stringify!($name));
        export_sidh!($scheme, sike_kem::$set, $name, $prime, Alice, "A");
        export_sidh!($scheme, sike_kem::$set, $name, $prime, Bob, "B");
    )+};
}

sike_kem::with_sets!(export_sets! {});
