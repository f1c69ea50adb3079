// The co-processor on a Digilent Nexys Video, behind its USB UART.
module sike_nexys_video #(
    parameter ROM_DIRECTORY = ".",
    parameter int BAUD = 115_200,
    // 1, 2 or 4: the design runs at 100, 50 or 25 MHz.
    parameter int CLOCK_DIVISOR = 1
) (
    input  logic clk,             // the 100 MHz oscillator
    input  logic reset_button_n,
    input  logic uart_rx,
    output logic uart_tx,
    output logic busy_led
);
  localparam int OSCILLATOR_HZ = 100_000_000;

  // Nothing but the divider uses the oscillator, and the pins are asynchronous. So the phase of the
  // slower clock does not matter, and a flip-flop can make it. build.tcl constrains it by its name.
  logic core_clk;
  if (CLOCK_DIVISOR == 1) begin : undivided
    assign core_clk = clk;
  end else if (CLOCK_DIVISOR == 2 || CLOCK_DIVISOR == 4) begin : divided
    logic odd_cycle_q = 1'b0, slow_clock_q = 1'b0;
    always_ff @(posedge clk) begin
      odd_cycle_q <= !odd_cycle_q;
      if (CLOCK_DIVISOR == 2 || odd_cycle_q) slow_clock_q <= !slow_clock_q;
    end
    assign core_clk = slow_clock_q;
  end else begin : unknown_divisor
    $error("CLOCK_DIVISOR must be 1, 2 or 4");
  end

  // The initial values reset the design after configuration, too.
  (* ASYNC_REG = "TRUE" *) logic [1:0] pressed_q = '1;
  logic [15:0] stretch_q = '1;
  logic busy;

  always_ff @(posedge core_clk) begin
    pressed_q <= {pressed_q[0], !reset_button_n};
    stretch_q <= pressed_q[1] ? '1 : stretch_q << 1;
    busy_led  <= busy;
  end

  sike_uart #(
      .ROM_DIRECTORY(ROM_DIRECTORY),
      .CLOCK_HZ(OSCILLATOR_HZ / CLOCK_DIVISOR),
      .BAUD(BAUD)
  ) coprocessor (
      .clk(core_clk),
      .rst(stretch_q[15]),
      .*
  );
endmodule
