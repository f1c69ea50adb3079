//! The back ends of AArch64. Costs are cycles in llvm-mca's model of the Neoverse N1.

backends! {
    "a64" => a64::A64,
    "a64-asimd" => a64_asimd::A64Asimd,
}

bind!(a64::A64 {
    P434 => p434, mul 100, square 75, add 5;
    P503 => p503, mul 100, square 75, add 5;
    P610 => p610, mul 100, square 75, add 5;
    P751 => p751, mul 100, square 75, add 5;
    P964 => p964, mul 100, square 75, add 5;
});

bind!(a64_asimd::A64Asimd {
    P434 => p434, mul 100, square 75, add 5;
    P503 => p503, mul 100, square 75, add 5;
    P610 => p610, mul 100, square 75, add 5;
    P751 => p751, mul 100, square 75, add 5;
    P964 => p964, mul 100, square 75, add 5;
});
