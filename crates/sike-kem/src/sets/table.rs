//! The one table of parameter sets. Their types, the loops over them, RustCrypto's traits, the C
//! exports, the devices' numbers and the tests all follow from it.

/// Calls `callback!` with any further arguments, and then a row for each set. The columns are:
///
/// - the type, and the name without its `SIKE`, which is also the set's folder under `data`;
/// - the scheme;
/// - the number that devices know the set by, if they have it;
/// - the prime, the version, the bytes of a message and of a shared secret, whether
///   `hybrid-array` has the lengths that RustCrypto's traits need, and the last number of the set's
///   ASN.1 identifier, if it has one.
///
/// The rows do not depend on features, so a callback puts what it makes of one in `if_scheme!`.
#[doc(hidden)]
#[macro_export]
macro_rules! with_sets {
    ($($callback:ident)::+ ! { $($argument:tt)* }) => {
        $($callback)::+! {
            $($argument)*
            SikeP434           p434            Plain      [0] (P434, Final,  16, 16, true,  [1]);
            SikeP503           p503            Plain      [1] (P503, Final,  24, 24, true,  [2]);
            SikeP610           p610            Plain      [2] (P610, Final,  24, 24, true,  [3]);
            SikeP751           p751            Plain      [3] (P751, Final,  32, 32, false, [4]);
            SikeP503Round1     p503_round1     Plain      []  (P503, Round1, 24, 16, true,  []);
            SikeP751Round1     p751_round1     Plain      []  (P751, Round1, 32, 24, false, []);
            SikeP964Round1     p964_round1     Plain      []  (P964, Round1, 40, 32, false, []);
            SikeP434Compressed p434_compressed Compressed []  (P434, Final,  16, 16, true,  [5]);
            SikeP503Compressed p503_compressed Compressed []  (P503, Final,  24, 24, true,  [6]);
            SikeP610Compressed p610_compressed Compressed []  (P610, Final,  24, 24, true,  [7]);
            SikeP751Compressed p751_compressed Compressed []  (P751, Final,  32, 32, true,  [8]);
        }
    };
}
