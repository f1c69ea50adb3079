// Sends the reply to a request. For a read, it fetches each word when its turn comes.
module sike_reply_sender
  import sike_frame_pkg::*;
(
    input logic clk,
    input logic rst,

    // The request must hold while busy is high.
    input  logic     start,
    input  request_t request,
    output logic     busy,

    output logic        read_valid,
    output logic [ 9:0] read_address,
    input  logic        read_data_valid,
    input  logic [31:0] read_data,

    output logic       byte_valid,
    input  logic       byte_ready,
    output logic [7:0] byte_data
);
  typedef enum logic [2:0] {
    IDLE,
    HEADER_OR_WORD,
    CHOOSE_NEXT,
    AWAIT_CORE,
    CHECKSUM,
    CLOSING_FLAG
  } state_e;

  state_e state_q;
  // The field that is being sent, lowest byte first. Zeros follow it in, so nothing stays.
  logic [39:0] field_q;
  logic [2:0] bytes_left_q;
  logic [6:0] words_left_q;
  logic [31:0] crc_q;
  logic escaped_q, needs_escape;
  logic [7:0] operation;

  assign busy = state_q != IDLE;
  assign needs_escape = field_q[7:0] inside {FLAG, ESCAPE} && !escaped_q;
  assign operation = OPERATION_REPLY | (request.write ? OPERATION_WRITE : OPERATION_READ);

  always_ff @(posedge clk) begin
    read_valid <= 1'b0;
    if (byte_ready) byte_valid <= 1'b0;

    unique case (state_q)
      IDLE: begin
        if (start) begin
          field_q <= {
            8'(request.word_count), 16'({request.word_address, 2'b00}), operation,
            request.sequence_number
          };
          bytes_left_q <= 3'd5;
          words_left_q <= request.write ? '0 : request.word_count;
          read_address <= request.word_address;
          crc_q <= CRC_INITIAL;
          byte_valid <= 1'b1;
          byte_data <= FLAG;
          state_q <= HEADER_OR_WORD;
        end
      end
      HEADER_OR_WORD, CHECKSUM: begin
        if (!byte_valid) begin
          byte_valid <= 1'b1;
          escaped_q  <= needs_escape;
          if (needs_escape) begin
            byte_data <= ESCAPE;
          end else begin
            byte_data <= escaped_q ? field_q[7:0] ^ ESCAPE_MASK : field_q[7:0];
            crc_q <= crc_after(crc_q, field_q[7:0]);
            field_q <= field_q >> 8;
            bytes_left_q <= bytes_left_q - 1'b1;
            if (bytes_left_q == 3'd1) state_q <= state_q == CHECKSUM ? CLOSING_FLAG : CHOOSE_NEXT;
          end
        end
      end
      CHOOSE_NEXT: begin
        bytes_left_q <= 3'd4;
        if (words_left_q != '0) begin
          read_valid <= 1'b1;
          state_q <= AWAIT_CORE;
        end else begin
          field_q <= {8'h00, ~crc_q};
          state_q <= CHECKSUM;
        end
      end
      AWAIT_CORE: begin
        if (read_data_valid) begin
          field_q <= {8'h00, read_data};
          words_left_q <= words_left_q - 1'b1;
          read_address <= read_address + 1'b1;
          state_q <= HEADER_OR_WORD;
        end
      end
      CLOSING_FLAG: begin
        if (!byte_valid) begin
          byte_valid <= 1'b1;
          byte_data <= FLAG;
          state_q <= IDLE;
        end
      end
      default: state_q <= IDLE;
    endcase

    if (rst) begin
      state_q <= IDLE;
      read_valid <= 1'b0;
      byte_valid <= 1'b0;
      escaped_q <= 1'b0;
      byte_data <= '0;
      field_q <= '0;
      crc_q <= CRC_INITIAL;
    end
  end
endmodule
