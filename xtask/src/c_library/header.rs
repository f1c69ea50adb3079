//! Writes `sike.h` from the parameter sets.

use sike_kem::params::Side;
use sike_kem::{ByteArray, ParameterSet};

/// The header's path and text.
pub(crate) fn header() -> (String, String) {
    let mut sets = String::new();
    sike_kem::for_each_kem_set!(S => {
        sets += &kem::<S>();
        sets += &sidh::<S>();
    });
    ("crates/sike-ffi/include/sike.h".into(), include_str!("sike.h.in").replace("@SETS@", &sets))
}

fn kem<S: ParameterSet>() -> String {
    let (set, pk, sk) = (S::NAME, S::PublicKeyBytes::LEN, S::SecretKeyBytes::LEN);
    let (ct, ss) = (S::CiphertextBytes::LEN, S::SharedSecretBytes::LEN);
    format!(
        "
/* {set} */

#define {set}_PUBLICKEYBYTES {pk} /* pk */
#define {set}_SECRETKEYBYTES {sk} /* sk */
#define {set}_CIPHERTEXTBYTES {ct} /* ct */
#define {set}_BYTES {ss} /* ss */

int crypto_kem_keypair_{set}(unsigned char *pk, unsigned char *sk);
int crypto_kem_enc_{set}(unsigned char *ct, unsigned char *ss, const unsigned char *pk);
int crypto_kem_dec_{set}(unsigned char *ss, const unsigned char *ct, const unsigned char *sk);
"
    )
}

fn sidh<S: ParameterSet>() -> String {
    let set = S::NAME.replace("SIKE", "SIDH").replace("_compressed", "_Compressed");
    let (pk, ss) = (S::PublicKeyBytes::LEN, S::InvariantBytes::LEN);
    let [a, b] = [Side::Two, Side::Three].map(|side| side.scalar_bits::<S>().div_ceil(8));
    let functions = [("A", "a", "b"), ("B", "b", "a")].map(|(party, own, peer)| {
        let random = match set.strip_suffix("_Compressed") {
            Some(plain) => format!("/* random_mod_order_{party}_{plain} draws sk_{own}. */"),
            None => format!("int random_mod_order_{party}_{set}(unsigned char *sk_{own});"),
        };
        format!(
            "{random}
int EphemeralKeyGeneration_{party}_{set}(const unsigned char *sk_{own}, unsigned char *pk_{own});
int EphemeralSecretAgreement_{party}_{set}(
    const unsigned char *sk_{own}, const unsigned char *pk_{peer}, unsigned char *j);
"
        )
    });
    format!(
        "
#define {set}_SECRETKEYBYTES_A {a} /* sk_a */
#define {set}_SECRETKEYBYTES_B {b} /* sk_b */
#define {set}_PUBLICKEYBYTES {pk} /* pk_a, pk_b */
#define {set}_BYTES {ss} /* j */

{}",
        functions.concat()
    )
}
