// The frames of the UART's wire protocol.
package sike_frame_pkg;
  localparam logic [7:0] FLAG = 8'h7E;
  localparam logic [7:0] ESCAPE = 8'h7D;
  localparam logic [7:0] ESCAPE_MASK = 8'h20;

  localparam logic [7:0] OPERATION_READ = 8'h01;
  localparam logic [7:0] OPERATION_WRITE = 8'h02;
  localparam logic [7:0] OPERATION_REPLY = 8'h80;

  localparam int BURST_WORDS = 64;
  localparam int WINDOW_WORDS = 1024;

  // The header of a request that has passed its checks.
  typedef struct packed {
    logic [7:0] sequence_number;
    logic write;
    logic [9:0] word_address;
    logic [6:0] word_count;
  } request_t;

  // CRC-32/ISO-HDLC. The register ends at the residue after a payload and its own checksum.
  localparam logic [31:0] CRC_POLYNOMIAL = 32'hEDB88320;
  localparam logic [31:0] CRC_INITIAL = 32'hFFFFFFFF;
  localparam logic [31:0] CRC_RESIDUE = 32'hDEBB20E3;

  function automatic logic [31:0] crc_after(logic [31:0] crc, logic [7:0] data);
    logic [31:0] remainder = crc ^ 32'(data);
    for (int i = 0; i < 8; i++) begin
      remainder = (remainder >> 1) ^ (CRC_POLYNOMIAL & {32{remainder[0]}});
    end
    return remainder;
  endfunction
endpackage
