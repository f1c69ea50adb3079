//! The back ends of Cortex-M cores. Costs are estimated cycles, from `cargo xtask cost m4`, and
//! for p964 from the model in its generator.

sike_asm::if_m4!({
    backends! {
        "m4" => m4::M4,
    }

    bind!(m4::M4 {
        P434 => p434, mul 1890, square 1390, add 180;
        P503 => p503, mul 2360, square 1730, add 200;
        P610 => p610, mul 3510, square 2600, add 240;
        P751 => p751, mul 4840, square 3600, add 280;
        P964 => p964, mul 8090, square 6020, add 360;
    });
} else {
    backends! {}
});
