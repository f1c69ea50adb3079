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

macro_rules! export_sidh {
    ($set:ty, $name:expr, $role:ty, $letter:literal) => {
        export!(["random_mod_order_", $letter, "_SIDH", $name] = sidh::random_secret::<$set, $role>,
            secret: Output);
        export!(["EphemeralKeyGeneration_", $letter, "_SIDH", $name] = sidh::public_key::<$set, $role>,
            secret: Input, public_key: Output);
        export!(["EphemeralSecretAgreement_", $letter, "_SIDH", $name] = sidh::agree::<$set, $role>,
            secret: Input, peer: Input, shared: Output);
    };
}

macro_rules! export_sets {
    ($($set:ident $name:ident $scheme:ident $device:tt $columns:tt;)+) => {$(
        export_kem!(sike_kem::$set, stringify!($name));
        sike_kem::if_scheme! { Plain, $scheme {
            export_sidh!(sike_kem::$set, stringify!($name), Alice, "A");
            export_sidh!(sike_kem::$set, stringify!($name), Bob, "B");
        }}
    )+};
}

sike_kem::with_sets!(export_sets! {});
