//! The back ends of ARMv7-A. Costs are cycles in llvm-mca's model of the Cortex-A57 in AArch32.

backends! {
    "neon" => neon::Neon,
}

bind!(neon::Neon {
    P434 => p434, mul 100, square 75, add 5;
    P503 => p503, mul 100, square 75, add 5;
    P610 => p610, mul 100, square 75, add 5;
    P751 => p751, mul 100, square 75, add 5;
    P964 => p964, mul 100, square 75, add 5;
});
