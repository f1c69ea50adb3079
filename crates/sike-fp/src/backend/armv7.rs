//! The back ends of ARMv7-A. Costs are cycles in llvm-mca's model of the Cortex-A57 in AArch32.

backends! {
    "neon" => neon::Neon,
}

bind!(neon::Neon {
    P434 => p434, mul 659, square 480, add 80;
    P503 => p503, mul 847, square 610, add 92;
    P610 => p610, mul 1144, square 840, add 114;
    P751 => p751, mul 1577, square 1084, add 136;
    P964 => p964, mul 2526, square 1647, add 180;
});
