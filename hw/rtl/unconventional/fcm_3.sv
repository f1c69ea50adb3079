// A 3-by-3 Hankel matrix times a vector, from six products, four cycles later.
module fcm_3
  import fcm_pkg::*;
(
    input logic clk,
    input entry_t matrix[5],
    input term_t terms[3],
    output limb_t rows[3][LIMBS]
);
  entry_t factors[6][1];
  term_t cofactors[6][1];
  fcm_split #(.WAYS(3), .BLOCK(1)) split (
      .clk, .matrix, .terms, .block_matrices(factors), .block_terms(cofactors)
  );

  for (genvar limb = 0; limb < LIMBS; limb++) begin : limbs
    localparam int LOW = limb * LIMB_SPACING;
    for (genvar i = 0; i < 6; i++) begin : product
      limb_t value;
      tile_sum #(
          .A_BITS(ENTRY_BITS), .B_BITS(TERM_BITS), .A_SIGNED(1), .DROP(LOW), .BITS(LIMB_BITS),
          .FIRST(LOW), .LAST(limb == LIMBS - 1 ? ENTRY_BITS + TERM_BITS : LOW + LIMB_SPACING)
      ) tiles (.clk, .a(factors[i][0]), .b(cofactors[i][0]), .sum(value));
    end

    for (genvar i = 0; i < 3; i++) begin : row
      localparam int A = pair(i, 0), B = pair(i, 1), C = pair(i, 2);
      limb_t sum;
      always_ff @(posedge clk) sum <= product[A].value + product[B].value + product[C].value;
      assign rows[i][limb] = sum;
    end
  end
endmodule
