//! The five primes of SIKE.

crate::declare_prime! {
    /// 2^216·3^137 − 1, with 14 spare bits.
    pub struct P434 = 2^216 * 3^137 - 1;
    /// 2^250·3^159 − 1, with 9 spare bits.
    pub struct P503 = 2^250 * 3^159 - 1;
    /// 2^305·3^192 − 1, with 30 spare bits.
    pub struct P610 = 2^305 * 3^192 - 1;
    /// 2^372·3^239 − 1, with 17 spare bits.
    pub struct P751 = 2^372 * 3^239 - 1;
    /// 2^486·3^301 − 1, with 60 spare bits.
    pub struct P964 = 2^486 * 3^301 - 1;
}
