// A value, CYCLES clock cycles later.
module delay #(
    parameter int BITS = 1,
    parameter int CYCLES = 1
) (
    input logic clk,
    input logic [BITS-1:0] now,
    output logic [BITS-1:0] later
);
  for (genvar i = 0; i < CYCLES; i++) begin : stage
    logic [BITS-1:0] value;
    if (i == 0) begin : first
      always_ff @(posedge clk) value <= now;
    end else begin : next
      always_ff @(posedge clk) value <= stage[i-1].value;
    end
  end
  assign later = stage[CYCLES-1].value;
endmodule
