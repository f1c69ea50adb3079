// Field elements in block RAM: two reads, answered in the next cycle, and one write.
module register_file
  import field_pkg::*;
  import isa_pkg::*;
(
    input logic clk,
    input register_t a_register,
    input register_t b_register,
    output digit_t a[DIGITS],
    output digit_t b[DIGITS],
    input logic write,
    input register_t written_register,
    input digit_t written[DIGITS]
);
  for (genvar i = 0; i < DIGITS; i++) begin : digit
    digit_t memory[REGISTERS];
    digit_t a_digit, b_digit;
    always_ff @(posedge clk) begin
      if (write) memory[written_register] <= written[i];
      a_digit <= memory[a_register];
      b_digit <= memory[b_register];
    end
    assign a[i] = a_digit;
    assign b[i] = b_digit;
  end
endmodule
