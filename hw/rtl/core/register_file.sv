// Field elements in block RAM: two reads, answered in the next cycle, and one write.
module register_file
  import field_pkg::*;
  import isa_pkg::*;
(
    input logic clk,
    input register_t a_register,
    input register_t b_register,
    output digit_t a[DIGITS],
    output digit_t b[DIGITS],
    input logic write,
    input register_t written_register,
    input digit_t written[DIGITS]
);
  // A block RAM has 512 words of 72 bits.
  localparam int GROUP = 72 / DIGIT_BITS;

  for (genvar first = 0; first < DIGITS; first += GROUP) begin : group
    localparam int COUNT = DIGITS - first < GROUP ? DIGITS - first : GROUP;
    logic [COUNT*DIGIT_BITS-1:0] memory[REGISTERS], a_word, b_word, written_word;
    always_ff @(posedge clk) begin
      if (write) memory[written_register] <= written_word;
      a_word <= memory[a_register];
      b_word <= memory[b_register];
    end
    for (genvar i = 0; i < COUNT; i++) begin : digit
      assign written_word[i*DIGIT_BITS+:DIGIT_BITS] = written[first+i];
      assign a[first+i] = a_word[i*DIGIT_BITS+:DIGIT_BITS];
      assign b[first+i] = b_word[i*DIGIT_BITS+:DIGIT_BITS];
    end
  end
endmodule
