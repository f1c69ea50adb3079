// One configuration's multiplier and adder, and SHAKE256, each with its own pins.
module unit_bench
  import isa_pkg::*;
  import field_pkg::*;
(
    input logic clk,
    input prime_t prime,
    input logic start,
    input logic subtract,
    input digit_t a[DIGITS],
    input digit_t b[DIGITS],
    output digit_t sum[DIGITS],
    output digit_t product[DIGITS],

    input logic clear,
    output logic ready,
    input logic step,
    input logic [7:0] absorbed,
    input logic pad,
    output logic [7:0] squeezed
);
  digit_t remainders[DIGITS], carries[DIGITS];
  multiplier multiplier (.*);
  adder settle (.subtract(1'b0), .a(remainders), .b(carries), .result(product), .*);
  adder adder (.result(sum), .*);
  shake256 hash (.*);
endmodule
