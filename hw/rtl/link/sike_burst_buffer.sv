// Holds the words of a write until its checksum is known.
//
// Commit, discard and reset each start a sweep that zeroes one word a cycle; after a commit, the
// words go to the bus on their way out. A sweep ends long before a UART can deliver another word.
module sike_burst_buffer
  import sike_frame_pkg::*;
(
    input logic clk,
    input logic rst,

    input logic        word_valid,
    input logic [ 5:0] word_index,
    input logic [31:0] word,

    input logic       commit,
    input logic       discard,
    input logic [9:0] first_address,
    input logic [6:0] word_count,

    output logic        write_valid,
    output logic [ 9:0] write_address,
    output logic [31:0] write_data
);
  logic [31:0] words_q[BURST_WORDS];
  logic sweeping_q;
  logic [5:0] sweep_index_q, index;
  logic [6:0] words_to_write_q;

  assign index = sweeping_q ? sweep_index_q : word_index;

  always_ff @(posedge clk) begin
    if (sweeping_q || word_valid) words_q[index] <= sweeping_q ? '0 : word;
  end

  always_ff @(posedge clk) begin
    write_valid <= 1'b0;
    write_data  <= '0;
    if (rst || commit || discard) begin
      sweeping_q <= 1'b1;
      sweep_index_q <= '0;
      words_to_write_q <= commit && !rst ? word_count : '0;
    end else if (sweeping_q) begin
      sweeping_q <= sweep_index_q != 6'(BURST_WORDS - 1);
      sweep_index_q <= sweep_index_q + 1'b1;
      if (words_to_write_q != '0) begin
        words_to_write_q <= words_to_write_q - 1'b1;
        write_valid <= 1'b1;
        write_address <= first_address + 10'(sweep_index_q);
        write_data <= words_q[index];
      end
    end
  end
endmodule
