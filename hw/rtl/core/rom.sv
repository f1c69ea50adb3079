// A generated table in block RAM, answered in the next cycle.
module rom #(
    parameter FILE = "",
    parameter int BITS = 36,
    parameter int WORDS = 1024
) (
    input logic clk,
    input logic read,
    input logic [$clog2(WORDS)-1:0] address,
    output logic [BITS-1:0] word
);
  (* rom_style = "block" *) logic [BITS-1:0] words[WORDS];
  initial $readmemh(FILE, words);
  always_ff @(posedge clk) if (read) word <= words[address];
endmodule
