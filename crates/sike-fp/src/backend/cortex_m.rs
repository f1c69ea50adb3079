//! The back ends of Cortex-M cores. Costs are estimated cycles, from `cargo xtask cost m4`.

sike_asm::if_m4!({
    backends! {
        "m4" => m4::M4,
    }

    bind!(m4::M4 {
        P434 => p434, mul 1850, square 1400, add 160;
        P503 => p503, mul 2300, square 1750, add 180;
        P610 => p610, mul 3500, square 2650, add 220;
        P751 => p751, mul 4700, square 3550, add 260;
        P964 => p964, mul 8200, square 6200, add 340;
    });
} else {
    backends! {}
});
