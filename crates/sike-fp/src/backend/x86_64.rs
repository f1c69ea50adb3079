//! The back ends of x86-64. Costs are nanoseconds on Zen 5, from `cargo bench --bench field`.

backends! {
    "adx" => adx::Adx,
}

bind!(adx::Adx {
    P434 => p434, mul 74, square 56, add 4;
    P503 => p503, mul 97, square 74, add 5;
    P610 => p610, mul 143, square 109, add 6;
    P751 => p751, mul 208, square 157, add 7;
    P964 => p964, mul 370, square 280, add 9;
});
