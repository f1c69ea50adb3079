// Serves the wire protocol on a UART, and drives the core's bus.
module sike_uart_link #(
    // At least 4.
    parameter int CYCLES_PER_BIT = 868
) (
    input logic clk,
    input logic rst,

    input  logic uart_rx,
    output logic uart_tx,

    output logic        bus_valid,
    output logic        bus_write,
    output logic [ 9:0] bus_address,
    output logic [31:0] bus_write_data,
    input  logic        bus_read_valid,
    input  logic [31:0] bus_read_data
);
  logic received_valid, reply_valid, reply_ready, replying;
  logic [7:0] received_byte, reply_byte;
  logic word_valid, accepted, discarded, read_valid;
  logic [5:0] word_index;
  logic [31:0] word;
  logic [9:0] write_address, read_address;
  sike_frame_pkg::request_t request;

  sike_uart_receiver #(
      .CYCLES_PER_BIT(CYCLES_PER_BIT)
  ) receiver (
      .clk,
      .rst,
      .line (uart_rx),
      .valid(received_valid),
      .data (received_byte)
  );

  // Dropping bytes during a reply keeps the request steady, for the buffer's sweep too.
  sike_request_parser parser (
      .byte_valid(received_valid && !replying),
      .byte_data (received_byte),
      .*
  );

  sike_burst_buffer burst (
      .commit(accepted && request.write),
      .discard(discarded),
      .first_address(request.word_address),
      .word_count(request.word_count),
      .write_valid(bus_write),
      .write_data(bus_write_data),
      .*
  );

  sike_reply_sender sender (
      .start(accepted),
      .busy(replying),
      .read_data_valid(bus_read_valid),
      .read_data(bus_read_data),
      .byte_valid(reply_valid),
      .byte_ready(reply_ready),
      .byte_data(reply_byte),
      .*
  );

  sike_uart_transmitter #(
      .CYCLES_PER_BIT(CYCLES_PER_BIT)
  ) transmitter (
      .clk,
      .rst,
      .valid(reply_valid),
      .ready(reply_ready),
      .data (reply_byte),
      .line (uart_tx)
  );

  assign bus_valid   = bus_write || read_valid;
  assign bus_address = bus_write ? write_address : read_address;
endmodule
