// The co-processor on a Digilent Nexys Video, behind its USB UART.
module sike_nexys_video #(
    parameter ROM_DIRECTORY = ".",
    parameter int BAUD = 115_200
) (
    input  logic clk,             // the 100 MHz oscillator
    input  logic reset_button_n,
    input  logic uart_rx,
    output logic uart_tx,
    output logic busy_led
);
  // The initial values reset the design after configuration, too.
  (* ASYNC_REG = "TRUE" *) logic [1:0] pressed_q = '1;
  logic [15:0] stretch_q = '1;
  logic busy;

  always_ff @(posedge clk) begin
    pressed_q <= {pressed_q[0], !reset_button_n};
    stretch_q <= pressed_q[1] ? '1 : stretch_q << 1;
    busy_led  <= busy;
  end

  sike_uart #(
      .ROM_DIRECTORY(ROM_DIRECTORY),
      .CLOCK_HZ(100_000_000),
      .BAUD(BAUD)
  ) coprocessor (
      .rst(stretch_q[15]),
      .*
  );
endmodule
