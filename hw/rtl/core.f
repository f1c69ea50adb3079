// The unconventional-radix arithmetic under the SIKE controller.
rtl/unconventional/field_pkg.sv
-f rtl/core/files.f
-f rtl/unconventional/files.f
-f rtl/controller/files.f
