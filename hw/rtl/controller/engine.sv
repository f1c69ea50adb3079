// Performs KeyGen, Encaps or Decaps on the contents of the mailbox, under the SIKE controller.
module engine
  import isa_pkg::*;
#(
    parameter ROM_DIRECTORY = "."
) (
    input logic clk,
    output logic [2:0] kind,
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
    output logic [7:0] written_byte,
    // One of its ROMs was not loaded.
    output logic blank
);
  call_t call;
  byte_address_t cursor, controller_address;
  logic [7:0] controller_byte, arithmetic_byte;
  logic call_valid, call_ready, requirement_failed;
  logic uses_mailbox, controller_writes, arithmetic_writes, program_blank, microcode_blank;

  controller #(.ROM_DIRECTORY(ROM_DIRECTORY)) controller (
      .rst(!run), .entry({prime, kem_operation}), .byte_address(controller_address),
      .write_byte(controller_writes), .written_byte(controller_byte), .*
  );
  arithmetic #(.ROM_DIRECTORY(ROM_DIRECTORY)) arithmetic (
      .rst(!run), .write_byte(arithmetic_writes), .written_byte(arithmetic_byte), .*
  );

  assign blank = program_blank || microcode_blank;
  assign kind = field_pkg::ARITHMETIC_KIND;
  assign byte_address = uses_mailbox ? controller_address : cursor;
  assign write_byte = controller_writes || arithmetic_writes;
  assign written_byte = uses_mailbox ? controller_byte : arithmetic_byte;
endmodule
