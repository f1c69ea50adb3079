// The SIKE controller.
rtl/controller/controller.sv
rtl/controller/engine.sv
