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
  // The stages of element 0, by their cycles after `start`. Element j follows j cycles later.
  localparam int LOAD_B = 1, FIRST_ITERATION = 4, KEEP_RESULT = FIRST_ITERATION + 2 * DIGITS;
  logic [MULTIPLIER_CYCLES:1] in_stage;
  always_ff @(posedge clk) in_stage <= {in_stage[MULTIPLIER_CYCLES-1:1], start};

  logic even_is_due, odd_is_due;
  assign even_is_due = in_stage[MULTIPLIER_CYCLES] && phase == 1'(MULTIPLIER_CYCLES);
  assign odd_is_due = in_stage[MULTIPLIER_CYCLES] && phase != 1'(MULTIPLIER_CYCLES);

  for (genvar i = 0; i < 2; i++) begin : operands
    number_t rest_of_a, held_b;
    always_ff @(posedge clk)
      if (phase != 1'(i)) rest_of_a <= rest_of_a >> DIGIT_BITS;
      else if (start) {rest_of_a, held_b} <= {a, b};
  end

  for (genvar j = 0; j < DIGITS; j++) begin : element
    digit_t a_digit, b_digit, other_b_digit, q, digit, digit_above;
    logic [DIGIT_BITS:0] carry, carry_below;
    // Which of the two products reaches this element now: the phase in which it started.
    logic arriving;
    assign arriving = phase ^ 1'(LOAD_B + j);

    always_ff @(posedge clk) begin
      if (!in_stage[LOAD_B+j]) b_digit <= other_b_digit;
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

    // q(i) leaves element 0 when a(i) enters element 3. That is too late for the elements before,
    // but their digits of p + 1 are zero.
    if (j <= 3) begin : early
      assign q = element[0].digit;
    end else begin : late
      always_ff @(posedge clk) q <= element[j-1].q;
    end

    if (j == DIGITS - 1) begin : highest
      // S stays below 2p, so the last carry fits in a digit.
      logic unused_overflow;
      always_ff @(posedge clk) {unused_overflow, digit_above} <= carry;
    end else begin : lower
      assign digit_above = element[j+1].digit;
    end

    processing_element #(.MODULUS_DIGIT(P_PLUS_1[j])) step (
        .clk, .a(a_digit), .b(b_digit), .q, .first_iteration(in_stage[FIRST_ITERATION+j]),
        .digit_above, .carry_below, .digit, .carry
    );

    // The digits finish one after another, and wait here for the last.
    digit_t even_result, odd_result;
    always_ff @(posedge clk) begin
      if (in_stage[KEEP_RESULT+j] && arriving) even_result <= digit_above;
      if (in_stage[KEEP_RESULT+j] && !arriving) odd_result <= digit_above;
    end
    assign product[j] = (even_is_due ? even_result : '0) | (odd_is_due ? odd_result : '0);
  end
endmodule
