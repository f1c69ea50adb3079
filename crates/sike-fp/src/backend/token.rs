//! The back ends of this target, as one type.

/// Each token type has `fn detect() -> Option<Self>`.
macro_rules! declare_token {
    ([$($name:literal $family:ident::$token:ident),*]) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Token {
            Portable,
            $($token(sike_asm::$family::$token),)*
        }

        impl Token {
            pub(super) fn available() -> impl Iterator<Item = Self> {
                [Some(Self::Portable), $(sike_asm::$family::$token::detect().map(Self::$token)),*]
                    .into_iter()
                    .flatten()
            }

            /// Where detection is a constant, so is this, and the other back ends are not linked.
            #[inline(always)]
            pub(super) fn fastest() -> Self {
                let fastest = Self::Portable;
                $(let fastest = sike_asm::$family::$token::detect().map_or(fastest, Self::$token);)*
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
