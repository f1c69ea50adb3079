// Sends 8N1 bytes. It takes one in each cycle in which valid and ready are high.
module sike_uart_transmitter #(
    parameter int CYCLES_PER_BIT = 868
) (
    input  logic       clk,
    input  logic       rst,
    input  logic       valid,
    output logic       ready,
    input  logic [7:0] data,
    output logic       line
);
  localparam int TIMER_BITS = $clog2(CYCLES_PER_BIT);

  logic [TIMER_BITS-1:0] timer_q;
  // The bits still to send. The stop bit is the highest one, so zero means that none is left.
  logic [8:0] pending_q;

  always_ff @(posedge clk) begin
    if (rst) begin
      ready <= 1'b1;
      line <= 1'b1;
      pending_q <= '0;
    end else if (ready) begin
      timer_q <= TIMER_BITS'(CYCLES_PER_BIT - 1);
      if (valid) begin
        ready <= 1'b0;
        line <= 1'b0;
        pending_q <= {1'b1, data};
      end
    end else if (timer_q != '0) begin
      timer_q <= timer_q - 1'b1;
    end else if (pending_q != '0) begin
      timer_q <= TIMER_BITS'(CYCLES_PER_BIT - 1);
      line <= pending_q[0];
      pending_q <= pending_q >> 1;
    end else begin
      ready <= 1'b1;
    end
  end
endmodule
