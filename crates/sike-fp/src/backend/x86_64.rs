//! The back ends of x86-64. Costs are nanoseconds on Zen 5, for one kernel in a loop.

backends! {
    "adx" => adx::Adx,
    "ifma" => ifma::Ifma,
}

bind!(adx::Adx {
    P434 => p434, mul 74, square 56, add 4;
    P503 => p503, mul 97, square 74, add 5;
    P610 => p610, mul 143, square 109, add 6;
    P751 => p751, mul 208, square 157, add 7;
    P964 => p964, mul 370, square 280, add 9;
});

bind!(ifma::Ifma {
    P434 => p434, mul 48, square 48, add 3;
    P503 => p503, mul 53, square 53, add 3;
    P610 => p610, mul 70, square 70, add 4;
    P751 => p751, mul 85, square 82, add 4;
    P964 => p964, mul 126, square 115, add 5;
});
