// The feed-forward modular multiplier: a convolution, then two divisions of every coefficient.
// MULTIPLIER_CYCLES after `start`, remainders + carries is the product. The adder settles that sum.
module multiplier
  import isa_pkg::*;
  import field_pkg::*;
  import radix_pkg::*;
(
    input logic clk,
    input prime_t prime,
    // At most once in three cycles.
    input logic start,
    input digit_t a[DIGITS],
    input digit_t b[DIGITS],
    output digit_t remainders[DIGITS],
    output digit_t carries[DIGITS]
);
  // The ages at which the upper six digits enter each division.
  localparam int COARSE_UPPER = 13, FINE_UPPER = 19;
  logic [FINE_UPPER:1] age;
  always_ff @(posedge clk) age <= {age[FINE_UPPER-1:1], start};

  coefficient_t coefficients[LANES];
  convolution convolve (.clk, .prime, .start, .a, .b, .coefficients);

  for (genvar i = 0; i < LANES; i++) begin : coarse
    logic [68:0] quotient, quotient_2, quotient_3;
    logic [69:0] remainder, held_remainder;
    barrett #(.COARSE(1)) divide (
        .clk, .prime, .top(i == LANES - 1 && age[COARSE_UPPER]), .value(coefficients[i]),
        .quotient, .remainder
    );
    delay #(.BITS(69), .CYCLES(2)) keep (.clk, .now(quotient), .later(quotient_2));
    always_ff @(posedge clk) begin
      quotient_3 <= quotient_2;
      held_remainder <= remainder;
    end
  end

  // T * R^11 = 1, so digit 0 takes the top quotient, as digit 6 takes that of digit 5.
  logic [68:0] middle_quotient, lowest_carry;
  always_ff @(posedge clk) middle_quotient <= coarse[LANES-1].quotient_3;
  assign lowest_carry = age[FINE_UPPER] ? middle_quotient : coarse[LANES-1].quotient_2;

  for (genvar i = 0; i < LANES; i++) begin : fine
    localparam int BELOW = (i + LANES - 1) % LANES;
    logic [69:0] value;
    logic [21:0] quotient, upper_quotient, lower_quotient;
    digit_t lower_remainder;
    assign value = coarse[i].held_remainder + {1'b0, i == 0 ? lowest_carry : coarse[BELOW].quotient_3};
    barrett #(.COARSE(0)) divide (
        .clk, .prime, .top(i == LANES - 1 && age[FINE_UPPER]), .value,
        .quotient, .remainder(remainders[LANES+i])
    );
    delay #(.BITS(22), .CYCLES(2)) keep (.clk, .now(quotient), .later(upper_quotient));
    always_ff @(posedge clk) begin
      lower_quotient <= upper_quotient;
      lower_remainder <= remainders[LANES+i];
    end
    assign remainders[i] = lower_remainder;
    assign carries[i+1] = digit_t'(lower_quotient);
    assign carries[(LANES+i+1)%DIGITS] = digit_t'(upper_quotient);
  end
endmodule
