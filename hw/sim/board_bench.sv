// The Nexys Video's design with each clock divisor. The pins are those of the chosen one.
module board_bench (
    input  logic       clk,
    input  logic [2:0] divisor,
    input  logic       uart_rx,
    output logic       uart_tx,
    output logic       busy_led
);
  // The divisors are 1, 2 and 4, so `divisor` has the bit of one board.
  logic [2:0] lines, leds;
  for (genvar i = 0; i < 3; i++) begin : boards
    sike_nexys_video #(.CLOCK_DIVISOR(2 ** i)) board (
        .clk, .reset_button_n(1'b1), .uart_rx, .uart_tx(lines[i]), .busy_led(leds[i])
    );
  end
  assign uart_tx = |(lines & divisor);
  assign busy_led = |(leds & divisor);
endmodule
