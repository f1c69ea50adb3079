// Unstuffs frames and checks them. Bytes must be at least four cycles apart.
module sike_request_parser
  import sike_frame_pkg::*;
(
    input logic clk,
    input logic rst,

    input logic       byte_valid,
    input logic [7:0] byte_data,

    // The words of a write as they arrive, before anything is known of the checksum.
    output logic        word_valid,
    output logic [ 5:0] word_index,
    output logic [31:0] word,

    // At each flag, one of these is high for a cycle. The request holds until the next byte.
    output logic     accepted,
    output logic     discarded,
    output request_t request
);
  typedef enum logic [3:0] {
    SEQUENCE,
    OPERATION,
    ADDRESS_LOW,
    ADDRESS_HIGH,
    COUNT,
    DATA,
    CHECKSUM,
    COMPLETE,
    MALFORMED
  } field_e;

  logic escaped_q, flag_q, aborted_q, payload_valid_q;
  logic [7:0] payload_q;

  always_ff @(posedge clk) begin
    flag_q <= 1'b0;
    payload_valid_q <= 1'b0;
    if (rst) begin
      escaped_q <= 1'b0;
      payload_q <= '0;
    end else if (byte_valid) begin
      escaped_q <= byte_data == ESCAPE && !escaped_q;
      flag_q <= byte_data == FLAG;
      aborted_q <= escaped_q;
      payload_valid_q <= byte_data != FLAG && (byte_data != ESCAPE || escaped_q);
      payload_q <= escaped_q ? byte_data ^ ESCAPE_MASK : byte_data;
    end
  end

  field_e field_q;
  logic [1:0] byte_index_q;
  logic [31:0] crc_q;
  logic crc_matches_q, in_window_q, last_word_q, well_formed;

  assign well_formed = field_q == COMPLETE && crc_matches_q && in_window_q && !aborted_q;

  always_ff @(posedge clk) begin
    crc_matches_q <= crc_q == CRC_RESIDUE;
    in_window_q <= 11'(request.word_address) + 11'(request.word_count) <= 11'(WINDOW_WORDS);
    last_word_q <= 7'(word_index) + 7'd1 == request.word_count;
    accepted <= flag_q && well_formed && !rst;
    discarded <= flag_q && !well_formed;
    word_valid <= 1'b0;
    if (word_valid) word_index <= word_index + 1'b1;

    if (rst || flag_q) begin
      field_q <= SEQUENCE;
      byte_index_q <= '0;
      word_index <= '0;
      word <= '0;
      crc_q <= CRC_INITIAL;
    end else if (payload_valid_q) begin
      crc_q <= crc_after(crc_q, payload_q);
      unique case (field_q)
        SEQUENCE: begin
          request.sequence_number <= payload_q;
          field_q <= OPERATION;
        end
        OPERATION: begin
          request.write <= payload_q == OPERATION_WRITE;
          field_q <= payload_q inside {OPERATION_READ, OPERATION_WRITE} ? ADDRESS_LOW : MALFORMED;
        end
        ADDRESS_LOW: begin
          request.word_address[5:0] <= payload_q[7:2];
          field_q <= payload_q[1:0] == '0 ? ADDRESS_HIGH : MALFORMED;
        end
        ADDRESS_HIGH: begin
          request.word_address[9:6] <= payload_q[3:0];
          field_q <= payload_q[7:4] == '0 ? COUNT : MALFORMED;
        end
        COUNT: begin
          request.word_count <= payload_q[6:0];
          if (payload_q == '0 || payload_q > 8'(BURST_WORDS)) field_q <= MALFORMED;
          else field_q <= request.write ? DATA : CHECKSUM;
        end
        DATA: begin
          word <= {payload_q, word[31:8]};
          byte_index_q <= byte_index_q + 1'b1;
          word_valid <= byte_index_q == 2'd3;
          if (byte_index_q == 2'd3 && last_word_q) field_q <= CHECKSUM;
        end
        CHECKSUM: begin
          byte_index_q <= byte_index_q + 1'b1;
          if (byte_index_q == 2'd3) field_q <= COMPLETE;
        end
        default: field_q <= MALFORMED;
      endcase
    end
  end
endmodule
