// One digit of S = S / 2^t + a(i) * b + q(i) * (p + 1), for the next i in every second cycle.
// The cycles between serve a second product.
module processing_element
  import field_pkg::*;
#(
    // This digit of p + 1. The lower half are zero, and need no multiplier.
    parameter digit_t MODULUS_DIGIT = 0
) (
    input logic clk,
    // The factors come two cycles before the rest.
    input digit_t a,
    input digit_t b,
    input digit_t q,
    input logic first_iteration,
    input digit_t digit_above,
    input logic [DIGIT_BITS:0] carry_below,
    output digit_t digit,
    output logic [DIGIT_BITS:0] carry
);
  typedef logic [2*DIGIT_BITS:0] sum_t;

  sum_t product, multiple;
  tile_sum #(.A_BITS(DIGIT_BITS), .B_BITS(DIGIT_BITS), .BITS($bits(sum_t))) times_b (
      .clk, .a, .b, .sum(product)
  );
  tile_sum #(.A_BITS(DIGIT_BITS), .B_BITS(DIGIT_BITS), .BITS($bits(sum_t))) times_modulus (
      .clk, .a(q), .b(MODULUS_DIGIT), .sum(multiple)
  );

  always_ff @(posedge clk)
    {carry, digit} <= product + multiple + sum_t'(carry_below)
                    + (first_iteration ? '0 : sum_t'(digit_above));
endmodule
