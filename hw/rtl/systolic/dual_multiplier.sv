// A systolic Montgomery multiplier for two products, one in even cycles and one in odd ones.
//
// p = -1 modulo 2^t, so the quotient digit q(i) is the lowest digit of S. Digit i of `a` meets
// digit j of `b` in cycle 2 + 2i + j. Each phase takes a product every 2 * DIGITS cycles.
module dual_multiplier
  import field_pkg::*;
(
    input logic clk,
    input logic phase,
    input logic start,
    input number_t a,
    input number_t b,
    // Below 2p, MULTIPLIER_CYCLES after `start`. In other cycles it is zero.
    output digit_t product[DIGITS]
);
  // Bit i is set i cycles after `start`.
  logic [MULTIPLIER_CYCLES:1] age;
  always_ff @(posedge clk) age <= {age[MULTIPLIER_CYCLES-1:1], start};

  logic even_is_due, odd_is_due;
  assign even_is_due = age[MULTIPLIER_CYCLES] && phase == 1'(MULTIPLIER_CYCLES);
  assign odd_is_due = age[MULTIPLIER_CYCLES] && phase != 1'(MULTIPLIER_CYCLES);

  for (genvar i = 0; i < 2; i++) begin : operands
    number_t rest_of_a, held_b;
    always_ff @(posedge clk)
      if (phase != 1'(i)) rest_of_a <= rest_of_a >> DIGIT_BITS;
      else if (start) {rest_of_a, held_b} <= {a, b};
  end

  for (genvar j = 0; j < DIGITS; j++) begin : element
    digit_t a_digit, b_digit, other_b_digit, q, digit, digit_above;
    logic [DIGIT_BITS:0] carry, carry_below;
    // The phase in which a product started that is j + 1 cycles old.
    logic arriving;
    assign arriving = phase ^ 1'(j + 1);

    always_ff @(posedge clk) begin
      if (!age[j+1]) b_digit <= other_b_digit;
      else b_digit <= arriving ? operands[1].held_b[j] : operands[0].held_b[j];
      other_b_digit <= b_digit;
    end

    if (j == 0) begin : lowest
      always_ff @(posedge clk)
        a_digit <= arriving ? operands[1].rest_of_a[0] : operands[0].rest_of_a[0];
      assign carry_below = '0;
    end else begin : higher
      always_ff @(posedge clk) a_digit <= element[j-1].a_digit;
      assign carry_below = element[j-1].carry;
    end

    // q(i) leaves element 0 when a(i) enters element 3, long before p + 1 has a nonzero digit.
    if (j <= 3) begin : early
      assign q = element[0].digit;
    end else begin : late
      always_ff @(posedge clk) q <= element[j-1].q;
    end

    if (j == DIGITS - 1) begin : highest
      // S stays below 2p.
      logic unused_overflow;
      always_ff @(posedge clk) {unused_overflow, digit_above} <= carry;
    end else begin : lower
      assign digit_above = element[j+1].digit;
    end

    processing_element #(.MODULUS_DIGIT(P_PLUS_1[j])) step (
        .clk, .a(a_digit), .b(b_digit), .q, .first_iteration(age[j+4]),
        .digit_above, .carry_below, .digit, .carry
    );

    // The digits finish one after another, and wait here for the last.
    digit_t even_result, odd_result;
    always_ff @(posedge clk) begin
      if (age[2*DIGITS+4+j] && arriving) even_result <= digit_above;
      if (age[2*DIGITS+4+j] && !arriving) odd_result <= digit_above;
    end
    assign product[j] = (even_is_due ? even_result : '0) | (odd_is_due ? odd_result : '0);
  end
endmodule
