// Stops elaboration if a tool gets a constant of radix_pkg wrong. Its expressions are up to 160 bits
// wide, and a wrong value would only show as wrong keys. The values here were computed with exact
// integers. Each list has the radices T and then R, from SIKEp751 down to SIKEp434.
module radix_check;
  import radix_pkg::*;

  if (RADIX != {
      72'h22a359ed80000000, 72'h1486ba080000, 72'h7980000, 72'h3cc0000,
      72'h67ea0dc880000000, 72'ha435d04000000, 72'h91f6f200000, 72'h206fc40000
  }) begin : wrong_radix
    $error("this tool miscomputes radix_pkg::RADIX");
  end

  if (ODD_PART != {
      72'h4546b3db, 72'h290d741, 72'hf3, 72'hf3,
      72'hcfd41b91, 72'h290d741, 72'h48fb79, 72'h81bf1
  }) begin : wrong_odd_part
    $error("this tool miscomputes radix_pkg::ODD_PART");
  end

  if (COARSE_SHIFT != {
      32'd62, 32'd45, 32'd27, 32'd26, 32'd63, 32'd52, 32'd44, 32'd38
  }) begin : wrong_coarse_shift
    $error("this tool miscomputes radix_pkg::COARSE_SHIFT");
  end

  if (FINE_SHIFT != {
      32'd58, 32'd41, 32'd23, 32'd22, 32'd59, 32'd48, 32'd40, 32'd34
  }) begin : wrong_fine_shift
    $error("this tool miscomputes radix_pkg::FINE_SHIFT");
  end

  if (COARSE_RECIPROCAL != {
      72'hec80ad1b5a89632a2e, 72'hc78c920f1463ebab97, 72'h86d905447a34acc60e, 72'h86d905447a34acc60e,
      72'h9dab1e123c5b977174, 72'hc78c920f1463ebab97, 72'he07e2450f6f069210a, 72'hfc8de8db15ce76452b
  }) begin : wrong_coarse_reciprocal
    $error("this tool miscomputes radix_pkg::COARSE_RECIPROCAL");
  end

  if (FINE_RECIPROCAL != {
      72'h1d9015a3, 72'h18f19241, 72'h10db20a8, 72'h10db20a8,
      72'h13b563c2, 72'h18f19241, 72'h1c0fc48a, 72'h1f91bd1b
  }) begin : wrong_fine_reciprocal
    $error("this tool miscomputes radix_pkg::FINE_RECIPROCAL");
  end

  if (WRAP_FACTOR != {
      17'd3, 17'd128, 17'd78732, 17'd2187
  }) begin : wrong_wrap_factor
    $error("this tool miscomputes radix_pkg::WRAP_FACTOR");
  end
endmodule
