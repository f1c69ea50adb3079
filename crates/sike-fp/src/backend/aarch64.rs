//! The back ends of AArch64. Costs are cycles in llvm-mca's model of the Neoverse N1.

backends! {
    "a64" => a64::A64,
    "a64-asimd" => a64_asimd::A64Asimd,
}

bind!(a64::A64 {
    P434 => p434, mul 931, square 713, add 31;
    P503 => p503, mul 1050, square 805, add 34;
    P610 => p610, mul 2052, square 1568, add 43;
    P751 => p751, mul 2343, square 1775, add 52;
    P964 => p964, mul 4240, square 3196, add 69;
});

bind!(a64_asimd::A64Asimd {
    P434 => p434, mul 557, square 446, add 31;
    P503 => p503, mul 708, square 579, add 34;
    P610 => p610, mul 1011, square 835, add 43;
    P751 => p751, mul 1330, square 1095, add 52;
    P964 => p964, mul 2215, square 1738, add 69;
});
