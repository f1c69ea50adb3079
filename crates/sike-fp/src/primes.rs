//! The five primes of SIKE.

// Without the Fermat test, which would add seconds to every build.
crate::declare_prime! {
    @known
    /// 2^216·3^137 − 1, with 14 spare bits.
    pub P434 = [(2, 216), (3, 137)];
    /// 2^250·3^159 − 1, with 9 spare bits.
    pub P503 = [(2, 250), (3, 159)];
    /// 2^305·3^192 − 1, with 30 spare bits.
    pub P610 = [(2, 305), (3, 192)];
    /// 2^372·3^239 − 1, with 17 spare bits.
    pub P751 = [(2, 372), (3, 239)];
    /// 2^486·3^301 − 1, with 60 spare bits.
    pub P964 = [(2, 486), (3, 301)];
}
