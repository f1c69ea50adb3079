//! What each architecture declares its back ends with.

/// Defines `Token` from the architecture's back ends, in rising order of preference, and
/// dispatches the SIKE primes to them. Each token type has `fn detect() -> Option<Self>`.
macro_rules! backends {
    ($($name:literal => $family:ident::$token:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(in crate::backend) enum Token {
            Portable,
            $($token(sike_asm::$family::$token),)*
        }

        impl Token {
            pub(in crate::backend) fn available() -> impl Iterator<Item = Self> {
                [Some(Self::Portable), $(sike_asm::$family::$token::detect().map(Self::$token)),*]
                    .into_iter()
                    .flatten()
            }

            /// Where detection is a constant, so is this, and the other back ends are not linked.
            #[inline(always)]
            pub(in crate::backend) fn fastest() -> Self {
                let fastest = Self::Portable;
                $(let fastest = sike_asm::$family::$token::detect().map_or(fastest, Self::$token);)*
                fastest
            }

            pub(in crate::backend) fn name(self) -> &'static str {
                match self {
                    Self::Portable => "portable",
                    $(Self::$token(_) => $name,)*
                }
            }
        }

        backends!(@dispatch P434 $($token)*);
        backends!(@dispatch P503 $($token)*);
        backends!(@dispatch P610 $($token)*);
        backends!(@dispatch P751 $($token)*);
        backends!(@dispatch P964 $($token)*);
    };
    (@dispatch $prime:ident $($token:ident)*) => {
        impl crate::Accelerated for crate::primes::$prime {
            #[inline(always)]
            fn dispatch<T: crate::Task<Self>>(backend: crate::Backend, task: T) -> T::Output {
                match backend.0 {
                    Token::Portable => task.run(crate::Portable),
                    $(Token::$token(token) => task.run(token),)*
                }
            }
        }
    };
}

/// Implements `Arithmetic` with the generated modules of one back end.
#[allow(unused_macros, reason = "some targets have no kernels")]
macro_rules! bind {
    ($family:ident::$token:ident {
        $($prime:ident => $module:ident, mul $mul:literal, square $square:literal, add $add:literal;)+
    }) => {$(
        const _: () = {
            use sike_asm::$family::{$module as kernels, $token};
            type Limbs = <crate::primes::$prime as crate::Prime>::Limbs;

            impl crate::Arithmetic<crate::primes::$prime> for $token {
                const COSTS: crate::Costs = crate::Costs { mul: $mul, square: $square, add: $add };

                bind! {
                    @forward kernels
                    add(a, b: Limbs) -> Limbs;
                    sub(a, b: Limbs) -> Limbs;
                    fold(a: Limbs) -> Limbs;
                    mul(a, b: Limbs) -> Limbs;
                    square(a: Limbs) -> Limbs;
                    reduce(t: [Limbs; 2]) -> Limbs;
                    fp2_add(a, b: [Limbs; 2]) -> [Limbs; 2];
                    fp2_sub(a, b: [Limbs; 2]) -> [Limbs; 2];
                    fp2_mul(a, b: [Limbs; 2]) -> [Limbs; 2];
                    fp2_square(a: [Limbs; 2]) -> [Limbs; 2];
                }
            }
        };
    )+};
    (@forward $kernels:ident $($method:ident($($operand:ident),+: $type:ty) -> $result:ty;)+) => {$(
        #[inline(always)]
        fn $method(self, $($operand: &$type),+) -> $result {
            $kernels::$method(self, $($operand),+)
        }
    )+};
}
