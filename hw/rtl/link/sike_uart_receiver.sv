// Receives 8N1 bytes, sampling each bit in its middle. A byte without a stop bit is dropped.
module sike_uart_receiver #(
    parameter int CYCLES_PER_BIT = 868
) (
    input  logic       clk,
    input  logic       rst,
    input  logic       line,   // asynchronous
    output logic       valid,  // for one cycle
    output logic [7:0] data
);
  localparam int TIMER_BITS = $clog2(CYCLES_PER_BIT);

  typedef enum logic [2:0] {
    AWAIT_HIGH,
    IDLE,
    START_BIT,
    DATA_BITS,
    STOP_BIT
  } state_e;

  (* ASYNC_REG = "TRUE" *) logic [1:0] synchronizer_q;
  state_e state_q;
  logic [TIMER_BITS-1:0] timer_q;
  logic [2:0] bit_index_q;
  logic level, sample;

  assign level  = synchronizer_q[1];
  assign sample = timer_q == '0;

  always_ff @(posedge clk) begin
    synchronizer_q <= {synchronizer_q[0], line};
    timer_q <= sample ? TIMER_BITS'(CYCLES_PER_BIT - 1) : timer_q - 1'b1;
    valid <= 1'b0;

    unique case (state_q)
      // A line that stays low is a break, not a run of start bits.
      AWAIT_HIGH: if (level) state_q <= IDLE;
      IDLE: begin
        timer_q <= TIMER_BITS'(CYCLES_PER_BIT / 2 - 1);
        bit_index_q <= '0;
        data <= '0;
        if (!level) state_q <= START_BIT;
      end
      START_BIT: if (sample) state_q <= level ? IDLE : DATA_BITS;
      DATA_BITS: begin
        if (sample) begin
          data <= {level, data[7:1]};
          bit_index_q <= bit_index_q + 1'b1;
          if (bit_index_q == 3'd7) state_q <= STOP_BIT;
        end
      end
      STOP_BIT: begin
        if (sample) begin
          valid   <= level;
          state_q <= level ? IDLE : AWAIT_HIGH;
        end
      end
      default: state_q <= AWAIT_HIGH;
    endcase

    if (rst) begin
      state_q <= AWAIT_HIGH;
      valid   <= 1'b0;
    end
  end
endmodule
