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
  localparam int ACTUAL_BAUD = CLOCK_HZ / CYCLES_PER_BIT;
  // The receiver is tested with a rate that is 3% off.
  localparam int TOLERANCE = BAUD / 100 * 3;
  if (CYCLES_PER_BIT < 4 || ACTUAL_BAUD < BAUD - TOLERANCE || ACTUAL_BAUD > BAUD + TOLERANCE)
  begin : unreachable_rate
    $error("this clock cannot make BAUD within 3 percent, with at least 4 cycles for each bit");
  end

  logic bus_valid, bus_write, bus_read_valid;
  logic [9:0] bus_address;
  logic [31:0] bus_write_data, bus_read_data;

  sike_uart_link #(.CYCLES_PER_BIT(CYCLES_PER_BIT)) link (.*);
  sike_core #(.ROM_DIRECTORY(ROM_DIRECTORY)) core (.*);
endmodule
