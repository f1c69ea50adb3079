// The co-processor behind an 8N1 UART.
module sike_uart #(
    parameter ROM_DIRECTORY = ".",
    parameter int CLOCK_HZ = 100_000_000,
    parameter int BAUD = 115_200
) (
    input  logic clk,
    input  logic rst,      // synchronous
    input  logic uart_rx,  // asynchronous
    output logic uart_tx,
    output logic busy
);
  localparam int CYCLES_PER_BIT = (CLOCK_HZ + BAUD / 2) / BAUD;

  logic bus_valid, bus_write, bus_read_valid;
  logic [9:0] bus_address;
  logic [31:0] bus_write_data, bus_read_data;

  sike_uart_link #(.CYCLES_PER_BIT(CYCLES_PER_BIT)) link (.*);
  sike_core #(.ROM_DIRECTORY(ROM_DIRECTORY)) core (.*);
endmodule
