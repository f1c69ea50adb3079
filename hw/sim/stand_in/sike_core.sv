// Takes the core's place in board_bench.sv, which then builds in seconds. A read gives its word
// address, and `busy` changes in every cycle, so that the LED shows the core's clock.
/* verilator lint_off UNUSED */
module sike_core #(
    parameter ROM_DIRECTORY = "."
) (
    input logic clk,
    input logic rst,
    input logic bus_valid,
    input logic bus_write,
    input logic [9:0] bus_address,
    input logic [31:0] bus_write_data,
    output logic bus_read_valid,
    output logic [31:0] bus_read_data,
    output logic busy
);
  localparam int READ_CYCLES = 3;

  logic [READ_CYCLES:1] reading;
  always_ff @(posedge clk) begin
    reading <= rst ? '0 : {reading[READ_CYCLES-1:1], bus_valid && !bus_write};
    if (bus_valid) bus_read_data <= 32'(bus_address);
    busy <= !busy;
  end
  assign bus_read_valid = reading[READ_CYCLES];
endmodule
