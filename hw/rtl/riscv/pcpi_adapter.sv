// Turns PicoRV32's custom-0 instructions into RoCC commands.
// The core has no `fence`, so an instruction ends only when its accesses to memory have.
module pcpi_adapter
  import isa_pkg::*;
  import rocc_pkg::*;
(
    input logic clk,
    input logic rst,
    input logic pcpi_valid,
    // The core has read the registers that the other fields name.
    /* verilator lint_off UNUSEDSIGNAL */
    input logic [31:0] pcpi_insn,
    /* verilator lint_on UNUSEDSIGNAL */
    input logic [31:0] pcpi_rs1,
    input logic [31:0] pcpi_rs2,
    output logic pcpi_wait,
    output logic pcpi_ready,
    output logic command_valid,
    output rocc_command_t command,
    input logic command_ready,
    input logic busy
);
  localparam logic [6:0] CUSTOM_0 = 7'b0001011;

  logic taken;
  assign command = '{funct: pcpi_insn[31:25], rs1: pcpi_rs1, rs2: pcpi_rs2};
  assign pcpi_wait = pcpi_valid && pcpi_insn[6:0] == CUSTOM_0
      && command.funct inside {LOAD_INIT_DATA, ROM_INSTR_EXEC, RESULT_WRITEBACK};
  assign command_valid = pcpi_wait && !taken;
  assign pcpi_ready = taken && !busy;
  always_ff @(posedge clk) taken <= !rst && (taken ? busy : command_valid && command_ready);
endmodule
