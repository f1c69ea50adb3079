// The coefficients of a * b modulo R^12 - f, from 54 digit products instead of 144.
//
// The FCM has three levels: 2-way over three cycles, then 2-way and 3-way side by side. The lower
// six coefficients come 12 cycles after `start`, and the upper six in the next cycle.
module convolution
  import isa_pkg::*;
  import field_pkg::*;
  import radix_pkg::*;
  import fcm_pkg::*;
(
    input logic clk,
    input prime_t prime,
    // At most once in three cycles.
    input logic start,
    input digit_t a[DIGITS],
    input digit_t b[DIGITS],
    output coefficient_t coefficients[LANES]
);
  // Bit i is set i cycles after `start`.
  logic [9:1] age;
  logic [16:0] wrap_factor;
  always_ff @(posedge clk) begin
    age <= {age[8:1], start};
    wrap_factor <= WRAP_FACTOR[prime];
  end

  // Coefficient i is the sum of matrix[i + j] * terms[j]. Both hold from age 3 to age 5.
  entry_t matrix[2*DIGITS-1];
  term_t terms[DIGITS];
  for (genvar i = 0; i < DIGITS; i++) begin : operand
    digit_t early_a, early_b, held_a, held_b;
    always_ff @(posedge clk) begin
      if (start) early_a <= a[i];
      if (start) early_b <= b[i];
      if (age[2]) held_a <= early_a;
      if (age[2]) held_b <= early_b;
    end
    assign terms[DIGITS-1-i] = TERM_BITS'(held_a);
    assign matrix[DIGITS-1+i] = ENTRY_BITS'(held_b);
    if (i > 0) begin : wrapped
      tile_sum #(.A_BITS(DIGIT_BITS), .B_BITS(17), .BITS(ENTRY_BITS)) times_f (
          .clk, .a(early_b), .b(wrap_factor), .sum(matrix[i-1])
      );
    end
  end

  // First the product that both halves share, then the lower half's own, then the upper half's.
  entry_t half_matrix[2*LANES-1];
  term_t half_terms[LANES];
  for (genvar i = 0; i < 2 * LANES - 1; i++) begin : entry
    entry_t value;
    always_ff @(posedge clk)
      value <= (age[3] ? matrix[LANES+i] : age[4] ? matrix[i] : matrix[DIGITS+i])
             - (age[3] ? '0 : matrix[LANES+i]);
    assign half_matrix[i] = value;
  end
  for (genvar i = 0; i < LANES; i++) begin : term
    term_t value;
    always_ff @(posedge clk) value <= (age[5] ? '0 : terms[i]) + (age[4] ? '0 : terms[LANES+i]);
    assign half_terms[i] = value;
  end

  entry_t block_matrices[3][5];
  term_t block_terms[3][3];
  fcm_split #(.WAYS(2), .BLOCK(3)) split (
      .clk, .matrix(half_matrix), .terms(half_terms), .block_matrices, .block_terms
  );
  for (genvar i = 0; i < 3; i++) begin : block
    limb_t rows[3][LIMBS];
    fcm_3 product (.clk, .matrix(block_matrices[i]), .terms(block_terms[i]), .rows);
  end

  for (genvar i = 0; i < LANES; i++) begin : lane
    localparam int OWN = pair(i / 3, i / 3), SHARED = pair(0, 1);
    for (genvar limb = 0; limb < LIMBS; limb++) begin : limbs
      limb_t row, shared_row, sum;
      assign row = block[OWN].rows[i%3][limb] + block[SHARED].rows[i%3][limb];
      always_ff @(posedge clk) begin
        if (age[9]) shared_row <= row;
        sum <= row + shared_row;
      end
    end

    // Only the upper two limbs can be negative.
    localparam int LOW_BITS = LIMB_BITS + LIMB_SPACING;
    localparam int HIGH_BITS = COEFFICIENT_BITS - 2 * LIMB_SPACING;
    logic [LOW_BITS-1:0] low;
    logic [HIGH_BITS-1:0] high;
    always_ff @(posedge clk) begin
      low <= LOW_BITS'(limbs[0].sum) + (LOW_BITS'(limbs[1].sum) << LIMB_SPACING);
      high <= HIGH_BITS'(limbs[2].sum) + (HIGH_BITS'(limbs[3].sum) << LIMB_SPACING);
    end
    assign coefficients[i] = {
      high + HIGH_BITS'(low[LOW_BITS-1:2*LIMB_SPACING]), low[2*LIMB_SPACING-1:0]
    };
  end
endmodule
