// Performs KeyGen, Encaps or Decaps on the contents of the mailbox.
module engine
  import radix_pkg::*;
  import isa_pkg::*;
#(
    parameter ROM_DIRECTORY = "."
) (
    input logic clk,
    // The operation starts when this rises, and is abandoned when it falls.
    input logic run,
    input prime_t prime,
    // 1, 2 or 3, as in the COMMAND register.
    input logic [1:0] kem_operation,
    output logic stopped,
    input logic wipe,
    input register_t wiped_register,
    output byte_address_t byte_address,
    input logic [7:0] read_byte,
    output logic write_byte,
    output logic [7:0] written_byte
);
  call_t call;
  operation_e operation;
  register_t a_register, b_register, result_register;
  byte_address_t cursor, controller_address;
  logic [7:0] controller_byte, datapath_byte;
  logic call_valid, call_ready, valid, choice, requirement_failed;
  logic uses_mailbox, controller_writes, datapath_writes;

  controller #(.ROM_DIRECTORY(ROM_DIRECTORY)) controller (
      .clk, .rst(!run), .entry({prime, kem_operation}), .stopped,
      .call_valid, .call, .call_ready, .requirement_failed,
      .uses_mailbox, .byte_address(controller_address), .read_byte,
      .write_byte(controller_writes), .written_byte(controller_byte)
  );
  sequencer #(.ROM_DIRECTORY(ROM_DIRECTORY)) sequencer (
      .clk, .rst(!run), .call_valid, .call, .call_ready,
      .valid, .operation, .a_register, .b_register, .result_register, .choice,
      .write_byte(datapath_writes), .cursor
  );
  datapath datapath (
      .clk, .prime, .wipe, .wiped_register,
      .valid, .operation, .a_register, .b_register, .result_register, .choice,
      .read_byte, .write_byte(datapath_writes), .written_byte(datapath_byte), .requirement_failed
  );

  assign byte_address = uses_mailbox ? controller_address : cursor;
  assign write_byte = controller_writes || datapath_writes;
  assign written_byte = uses_mailbox ? controller_byte : datapath_byte;
endmodule
