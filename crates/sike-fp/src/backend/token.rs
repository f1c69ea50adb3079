//! The back ends of this target, as one type.

/// Whether a back end that the CPU has is faster than those before it.
#[allow(unused_macros, reason = "some targets have no kernels")]
macro_rules! wins {
    (Avx2) => {
        |cpu| cpu.beats_adx()
    };
    ($other:ident) => {
        |_| true
    };
}

/// Each token type has `fn detect() -> Option<Self>`.
macro_rules! declare_token {
    ([$($name:literal $family:ident::$token:ident),*]) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Token {
            Portable,
            $($token(sike_asm::$family::$token),)*
        }

        impl Token {
            /// The default comes last.
            pub(super) fn available() -> impl Iterator<Item = Self> {
                let all = [Some(Self::Portable), $(sike_asm::$family::$token::detect().map(Self::$token)),*];
                let default = Self::fastest();
                all.into_iter().flatten().filter(move |&token| token != default).chain([default])
            }

            /// Where detection is a constant, so is this, and the other back ends are not linked.
            #[inline(always)]
            pub(super) fn fastest() -> Self {
                let fastest = Self::Portable;
                $(let detected = sike_asm::$family::$token::detect().filter(wins!($token));
                let fastest = detected.map_or(fastest, Self::$token);)*
                fastest
            }

            pub(super) fn name(self) -> &'static str {
                match self {
                    Self::Portable => "portable",
                    $(Self::$token(_) => $name,)*
                }
            }
        }
    };
}

sike_asm::with_back_ends!(declare_token);
