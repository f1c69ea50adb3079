// The fast convolution-like multiplier (FCM), as a product of a Hankel matrix and a vector.
//
// Cut into n-by-n blocks H(i + j), such a matrix is symmetric, so rows i and j share a product:
//   c(i) = (H(2i) - sum of H(i + j)) * v(i) + sum of H(i + j) * (v(i) + v(j)), over j != i.
// That is 3 block products instead of 4, or 6 instead of 9.
package fcm_pkg;
  // The widths hold the sums of all three levels.
  localparam int ENTRY_BITS = 68;
  localparam int TERM_BITS = 66;
  typedef logic signed [ENTRY_BITS-1:0] entry_t;
  typedef logic [TERM_BITS-1:0] term_t;

  // Products stay in overlapping limbs until the last sum, which keeps carry chains short.
  localparam int LIMBS = 4;
  localparam int LIMB_BITS = 63;
  localparam int LIMB_SPACING = 24;
  typedef logic signed [LIMB_BITS-1:0] limb_t;

  // The number of the product that blocks i and j share.
  function automatic int pair(input int i, input int j);
    return i > j ? i * (i + 1) / 2 + j : j * (j + 1) / 2 + i;
  endfunction
endpackage
