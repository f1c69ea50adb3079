// Performs KeyGen, Encaps or Decaps on the contents of the mailbox, under firmware on PicoRV32.
// The ports are those of controller/engine.sv.
module engine
  import isa_pkg::*;
  import rocc_pkg::*;
#(
    parameter ROM_DIRECTORY = "."
) (
    input logic clk,
    output logic [2:0] kind,
    input logic run,
    input prime_t prime,
    input logic [1:0] kem_operation,
    output logic stopped,
    input logic wipe,
    input register_t wiped_register,
    output byte_address_t byte_address,
    input logic [7:0] read_byte,
    output logic write_byte,
    output logic [7:0] written_byte,
    output logic blank
);
  // At this address bit, a read gives the request, and a write ends it.
  localparam int REQUEST_BIT = 31;

  // For the register ENGINE.
  assign kind = 4;

  logic firmware_blank, microcode_blank;
  assign blank = firmware_blank || microcode_blank;

  // The core also runs during a wipe, where it finds no request and only clears its registers.
  // It is reset in the first cycle of a request and of a wipe, so that it starts afresh.
  logic was_running, was_wiping, core_runs;
  always_ff @(posedge clk) begin
    {was_running, was_wiping} <= {run, wipe};
    core_runs <= run && was_running || wipe && was_wiping && !was_running;
  end

  logic mem_valid, mem_ready, mem_la_read, mem_la_write, pcpi_valid, pcpi_wait, pcpi_ready;
  logic [31:0] mem_wdata, mem_rdata, pcpi_insn, pcpi_rs1, pcpi_rs2;
  logic [3:0] mem_wstrb;
  // The memory is smaller than the address space.
  /* verilator lint_off UNUSEDSIGNAL */
  logic [31:0] mem_addr, mem_la_addr;
  memory_request_t request;
  /* verilator lint_on UNUSEDSIGNAL */

  /* verilator lint_off PINCONNECTEMPTY */
  picorv32 #(
      .ENABLE_COUNTERS(0), .ENABLE_COUNTERS64(0), .ENABLE_PCPI(1),
      // Otherwise the time of a shift would depend on its count.
      .BARREL_SHIFTER(1)
  ) core (
      .clk, .resetn(core_runs), .trap(),
      .mem_valid, .mem_instr(), .mem_ready, .mem_addr, .mem_wdata, .mem_wstrb, .mem_rdata,
      .mem_la_read, .mem_la_write, .mem_la_addr, .mem_la_wdata(), .mem_la_wstrb(),
      .pcpi_valid, .pcpi_insn, .pcpi_rs1, .pcpi_rs2, .pcpi_wr(1'b0), .pcpi_rd('0),
      .pcpi_wait, .pcpi_ready, .irq('0), .eoi(), .trace_valid(), .trace_data()
  );
  /* verilator lint_on PINCONNECTEMPTY */

  rocc_command_t command;
  logic command_valid, command_ready, busy, request_valid, request_ready, response_valid;
  logic [31:0] response_data;
  pcpi_adapter adapter (.rst(!run), .*);
  rocc_coprocessor #(.ROM_DIRECTORY(ROM_DIRECTORY)) coprocessor (.rst(!run), .*);

  // The core has priority. It announces an address a cycle early, and then its data.
  logic core_writes, core_has_read, request_taken;
  assign core_writes = mem_valid && mem_wstrb != 0;
  assign request_ready = !mem_la_read && !mem_la_write && !core_writes;
  shared_memory #(.ROM_DIRECTORY(ROM_DIRECTORY)) memory (
      .clk, .wipe, .wiped_row(wiped_register),
      .address(core_writes ? mem_addr[18:2] : mem_la_read ? mem_la_addr[18:2] : request.address[18:2]),
      .write_strobes(core_writes ? mem_wstrb
          : 4'(request_valid && request_ready && request.write) << request.address[1:0]),
      .written(core_writes ? mem_wdata : {4{request.data}}),
      .word(response_data), .idle(!core_runs), .firmware_blank
  );

  assign mem_ready = core_writes || core_has_read;
  assign mem_rdata = mem_addr[REQUEST_BIT] ? 32'({prime, run ? kem_operation : 2'b0}) : response_data;
  always_ff @(posedge clk) begin
    core_has_read <= mem_valid && !mem_ready;
    request_taken <= request_valid && request_ready && !request.write;
    response_valid <= request_taken;
    stopped <= run && core_writes && mem_addr[REQUEST_BIT];
  end
endmodule
