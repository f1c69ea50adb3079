// The firmware at address 0 and 8 KiB of RAM at 0x40000. An access is answered in two cycles.
module shared_memory
  import isa_pkg::*;
#(
    parameter ROM_DIRECTORY = "."
) (
    input logic clk,
    input logic wipe,
    input register_t wiped_row,
    input logic [18:2] address,
    input logic [3:0] write_strobes,
    input logic [31:0] written,
    output logic [31:0] word,
    // Nothing needs the firmware now.
    input logic idle,
    output logic firmware_blank
);
  localparam int FIRMWARE_WORDS = 49152;
  // Side by side, so that the sweep of the register file is long enough to wipe them.
  localparam int BANKS = 4;

  logic [31:0] firmware_word, bank_words[BANKS];
  rom #(.FILE({ROM_DIRECTORY, "/firmware.hex"}), .BITS(32), .WORDS(FIRMWARE_WORDS)) firmware (
      .clk, .read(1'b1), .address(address[17:2]), .word(firmware_word), .idle, .blank(firmware_blank)
  );

  register_t row;
  assign row = wipe ? wiped_row : address[12:4];
  for (genvar i = 0; i < BANKS; i++) begin : bank
    logic [31:0] words[REGISTERS];
    logic [31:0] read_word;
    always_ff @(posedge clk) begin
      for (int j = 0; j < 4; j++)
        if (wipe || write_strobes[j] && address[18] && address[3:2] == 2'(i))
          words[row][8*j+:8] <= wipe ? '0 : written[8*j+:8];
      read_word <= words[row];
    end
    assign bank_words[i] = read_word;
  end

  logic from_ram;
  logic [1:0] read_bank;
  always_ff @(posedge clk) begin
    {from_ram, read_bank} <= {address[18], address[3:2]};
    word <= from_ram ? bank_words[read_bank] : firmware_word;
  end
endmodule
