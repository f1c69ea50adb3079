// The unconventional-radix arithmetic, without its field_pkg.
rtl/unconventional/radix_pkg.sv
rtl/unconventional/fcm_pkg.sv
rtl/unconventional/fcm_split.sv
rtl/unconventional/fcm_3.sv
rtl/unconventional/convolution.sv
rtl/unconventional/barrett.sv
rtl/unconventional/multiplier.sv
rtl/unconventional/adder.sv
rtl/unconventional/radix_check.sv
