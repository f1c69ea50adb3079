// The sequencer with its datapath: what every front end drives.
module arithmetic
  import isa_pkg::*;
#(
    parameter ROM_DIRECTORY = "."
) (
    input logic clk,
    input logic rst,
    input prime_t prime,
    input logic wipe,
    input register_t wiped_register,
    input logic call_valid,
    input call_t call,
    output logic call_ready,
    // At most three cycles after `call_ready`.
    output logic requirement_failed,
    output byte_address_t cursor,
    input logic [7:0] read_byte,
    output logic write_byte,
    output logic [7:0] written_byte,
    output logic microcode_blank
);
  operation_e operation;
  register_t a_register, b_register, result_register;
  logic valid, choice;

  sequencer #(.ROM_DIRECTORY(ROM_DIRECTORY)) sequencer (.*);
  datapath datapath (.*);
endmodule
