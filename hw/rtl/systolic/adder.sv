// a + b or a - b, below p, two cycles later. No carry chain is longer than a digit: the first
// stage adds digit by digit, with and without p, and the second looks ahead over the digits.
module adder
  import isa_pkg::*;
  import field_pkg::*;
(
    input logic clk,
    // There is one prime only.
    /* verilator lint_off UNUSEDSIGNAL */
    input prime_t prime,
    /* verilator lint_on UNUSEDSIGNAL */
    input logic subtract,
    input digit_t a[DIGITS],
    input digit_t b[DIGITS],
    output digit_t result[DIGITS]
);
  localparam number_t P = P_PLUS_1 - 1;

  logic subtracted, take_corrected;
  always_ff @(posedge clk) subtracted <= subtract;

  for (genvar i = 0; i < DIGITS; i++) begin : operand
    digit_t signed_b, correction;
    // The highest bit of the top digit is not used: it is zero whenever the corrected sum counts.
    /* verilator lint_off UNUSEDSIGNAL */
    digit_t majority;
    /* verilator lint_on UNUSEDSIGNAL */
    assign signed_b = subtract ? ~b[i] : b[i];
    assign correction = subtract ? P[i] : ~P[i];
    assign majority = a[i] & signed_b | (a[i] | signed_b) & correction;
  end

  // The plain sum, then the corrected one, whose three terms are compressed to two.
  for (genvar corrected = 0; corrected < 2; corrected++) begin : candidate
    logic [DIGITS-1:0] generates, propagates, carries;
    logic carry_in, overflows;
    assign carry_in = corrected == 1 || subtracted;
    assign {overflows, carries} =
        ({1'b0, generates | propagates} + {1'b0, generates} + (DIGITS + 1)'(carry_in)) ^ {1'b0, propagates};

    for (genvar i = 0; i < DIGITS; i++) begin : digit
      localparam int BELOW = i == 0 ? 0 : i - 1;
      digit_t x, y, sum;
      logic carry, all_ones;
      assign x = corrected == 1 ? a[i] ^ operand[i].signed_b ^ operand[i].correction : a[i];
      assign y = corrected == 0 ? operand[i].signed_b
          : {operand[i].majority[DIGIT_BITS-2:0], i > 0 && operand[BELOW].majority[DIGIT_BITS-1]};
      always_ff @(posedge clk) begin
        {carry, sum} <= {1'b0, x} + {1'b0, y};
        all_ones <= &(x ^ y);
      end
      assign {generates[i], propagates[i]} = {carry, all_ones};
    end
  end

  assign take_corrected = subtracted ? !candidate[0].overflows : candidate[1].overflows;

  for (genvar i = 0; i < DIGITS; i++) begin : digit
    digit_t total;
    logic carry;
    assign carry = take_corrected ? candidate[1].carries[i] : candidate[0].carries[i];
    always_ff @(posedge clk)
      total <= (take_corrected ? candidate[1].digit[i].sum : candidate[0].digit[i].sum)
             + digit_t'(carry);
    assign result[i] = total;
  end
endmodule
