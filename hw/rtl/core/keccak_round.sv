// One round of Keccak-f[1600] (FIPS 202), without a register. Lane x + 5y is at index x + 5 * y.
module keccak_round (
    input logic [63:0] lanes[25],
    // The bits 0, 1, 3, 7, 15, 31 and 63 of the round constant; the others are zero.
    input logic [6:0] round_bits,
    output logic [63:0] next[25]
);
  // Rho's offsets are the triangular numbers, along the orbit of (1, 0) under pi.
  function automatic int rho_offset(input int lane);
    int x, y, previous;
    x = 1;
    y = 0;
    rho_offset = 0;
    for (int t = 0; t < 24; t++) begin
      if (x + 5 * y == lane) rho_offset = (t + 1) * (t + 2) / 2 % 64;
      previous = x;
      x = y;
      y = (2 * previous + 3 * y) % 5;
    end
  endfunction

  function automatic logic [63:0] rotate(input logic [63:0] lane, input int count);
    return lane << count | lane >> (64 - count);
  endfunction

  logic [63:0] parity[5], moved[25], round_constant;
  always_comb begin
    round_constant = '0;
    for (int i = 0; i < 7; i++) round_constant[2**i-1] = round_bits[i];
  end

  for (genvar x = 0; x < 5; x++) begin : column
    assign parity[x] = lanes[x] ^ lanes[x+5] ^ lanes[x+10] ^ lanes[x+15] ^ lanes[x+20];
    for (genvar y = 0; y < 5; y++) begin : row
      localparam int OFFSET = rho_offset(x + 5 * y);
      assign moved[y+5*((2*x+3*y)%5)] =
          rotate(lanes[x+5*y] ^ parity[(x+4)%5] ^ rotate(parity[(x+1)%5], 1), OFFSET);
      assign next[x+5*y] = moved[x+5*y] ^ (~moved[(x+1)%5+5*y] & moved[(x+2)%5+5*y])
                         ^ (x + y == 0 ? round_constant : '0);
    end
  end
endmodule
