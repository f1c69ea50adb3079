// The unconventional radix: p + 1 = T * R^11, where R = 2^x * 3^y and T = R / f.
// Every set has twelve digits, so the datapath has no modes, only different constants.
package radix_pkg;
  import field_pkg::*;

  // The multiplier works on half of the digits at a time.
  localparam int LANES = DIGITS / 2;
  // A coefficient of the product of two elements, before its reduction.
  localparam int COEFFICIENT_BITS = 131;

  typedef logic [COEFFICIENT_BITS-1:0] coefficient_t;
  // The set's number for its R, and that number plus 4 for its T.
  typedef logic [2:0] radix_index_t;
  localparam int RADICES = 8;
  typedef logic [RADICES-1:0][31:0] number_table_t;
  typedef logic [RADICES-1:0][71:0] wide_table_t;

  // The exponents in R and T, from those in p + 1.
  function automatic number_table_t exponents(input logic [3:0][31:0] totals);
    for (int prime = 0; prime < 4; prime++) begin
      exponents[prime] = (totals[prime] + DIGITS - 1) / DIGITS;
      exponents[prime+4] = totals[prime] - (DIGITS - 1) * exponents[prime];
    end
  endfunction

  localparam number_table_t TWOS = exponents({32'd372, 32'd305, 32'd250, 32'd216});
  localparam number_table_t THREES = exponents({32'd239, 32'd192, 32'd159, 32'd137});

  function automatic wide_table_t products(input number_table_t twos);
    for (int index = 0; index < RADICES; index++) begin
      products[index] = 72'd1 << twos[index];
      for (int i = 0; i < THREES[index]; i++) products[index] = 3 * products[index];
    end
  endfunction

  localparam wide_table_t RADIX = products(TWOS);
  localparam wide_table_t ODD_PART = products('0);

  // The bit lengths of the radices, less `fewer`.
  function automatic number_table_t lengths(input int fewer);
    for (int index = 0; index < RADICES; index++) lengths[index] = $clog2(RADIX[index]) - fewer;
  endfunction

  // 2^(point + shift) / radix, rounded down.
  function automatic wide_table_t reciprocals(input int point, input number_table_t shifts);
    for (int index = 0; index < RADICES; index++)
      reciprocals[index] = 72'((160'd1 << (point + shifts[index])) / 160'(RADIX[index]));
  endfunction

  // Barrett's quotient is (value >> SHIFT) * RECIPROCAL >> SCALE. radix_check.sv has the values.
  localparam int COARSE_SCALE = 71, FINE_SCALE = 32;
  localparam number_table_t COARSE_SHIFT = lengths(0);
  localparam number_table_t FINE_SHIFT = lengths(4);
  localparam wide_table_t COARSE_RECIPROCAL = reciprocals(COARSE_SCALE, COARSE_SHIFT);
  localparam wide_table_t FINE_RECIPROCAL = reciprocals(FINE_SCALE, FINE_SHIFT);

  // R^12 = f modulo p.
  localparam logic [3:0][16:0] WRAP_FACTOR = {
    17'(RADIX[3] / RADIX[7]),
    17'(RADIX[2] / RADIX[6]),
    17'(RADIX[1] / RADIX[5]),
    17'(RADIX[0] / RADIX[4])
  };
endpackage
