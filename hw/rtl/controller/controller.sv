// The SIKE controller: runs a program of calls to the sequencer, hashing and byte operations.
// The program has no conditional jump. Secrets reach only `choice` and the bytes that it moves.
module controller
  import isa_pkg::*;
  import field_pkg::PROGRAM_WORDS;
#(
    parameter ROM_DIRECTORY = "."
) (
    input logic clk,
    // Stops the program and wipes its state. When it ends, the program starts at `entry`.
    input logic rst,
    input logic [3:0] entry,
    output logic stopped,
    output logic call_valid,
    output call_t call,
    input logic call_ready,
    input logic requirement_failed,
    // The sequencer has the mailbox, except while this is set.
    output logic uses_mailbox,
    output byte_address_t byte_address,
    input logic [7:0] read_byte,
    output logic write_byte,
    output logic [7:0] written_byte
);
  typedef enum logic [3:0] {
    FETCH, LATCH, EXECUTE, OFFER, READ_X, READ_Y, TAKE_X, TAKE_Y, WRITE_Y, STOPPED
  } state_e;

  state_e state;
  logic [$clog2(PROGRAM_WORDS)-1:0] address;
  logic [35:0] fetched;
  command_e command;
  logic [31:0] argument;
  rom #(.FILE({ROM_DIRECTORY, "/program.hex"}), .WORDS(PROGRAM_WORDS)) program_rom (
      .clk, .read(1'b1), .address, .word(fetched)
  );

  slot_t [WINDOWS-1:3] windows;
  byte_address_t pointer, target;
  logic [6:0] stride;
  logic [9:0] repeats;
  logic [2:0] bit_number;
  logic [7:0] x;
  logic descending, by_bits, scalar_bit, rejected;

  logic hash_ready;
  logic [7:0] squeezed;
  shake256 hash (
      .clk,
      .clear(rst || state == EXECUTE && command == START_HASH),
      .ready(hash_ready),
      .step(state == TAKE_X && command inside {ABSORB, SQUEEZE}),
      .absorbed(command == ABSORB ? read_byte : 8'h00),
      .pad(state == EXECUTE && command == PAD),
      .squeezed
  );

  assign stopped = state == STOPPED;
  assign call_valid = state == OFFER;
  assign call = '{
      block: argument[31:18],
      limit: '1,
      windows: {windows, argument[17:0]},
      choice: by_bits ? scalar_bit : rejected,
      cursor: pointer,
      stride: stride
  };
  assign uses_mailbox = state inside {READ_X, READ_Y, WRITE_Y};
  assign byte_address = state == READ_X ? pointer : target;
  assign write_byte = state == WRITE_Y && command inside {SQUEEZE, SUBSTITUTE};
  assign written_byte = x;

  // Moves on to the next repetition, or else to the next command.
  task automatic advance(input state_e repetition);
    state <= repeats == 0 ? FETCH : repetition;
    if (repeats == 0) by_bits <= 0;
    else repeats <= repeats - 1;
    if (!by_bits || bit_number == 7) pointer <= descending ? pointer - 1 : pointer + 1;
    bit_number <= bit_number + 1;
    target <= target + 1;
  endtask

  always_ff @(posedge clk) begin
    if (requirement_failed) rejected <= 1;
    unique case (state)
      FETCH: state <= LATCH;
      LATCH: begin
        {command, argument} <= fetched;
        address <= address + 1;
        state <= EXECUTE;
      end
      EXECUTE: begin
        state <= FETCH;
        unique case (command)
          STOP: state <= STOPPED;
          JUMP: address <= argument[$bits(address)-1:0];
          LOWER_WINDOWS: windows[7:3] <= argument[29:0];
          UPPER_WINDOWS: windows[12:8] <= argument[29:0];
          REPEAT: {by_bits, repeats, bit_number} <= {argument[10:0], 3'b0};
          CALL: state <= by_bits ? READ_X : OFFER;
          POINT: begin
            // The last block may still be using the mailbox.
            if (!call_ready) state <= EXECUTE;
            {descending, stride, pointer} <= argument[20:0];
          end
          ABSORB, SQUEEZE, COMPARE, SUBSTITUTE: begin
            {repeats, target} <= argument[22:0];
            state <= READ_X;
          end
          PAD: if (!hash_ready) state <= EXECUTE;
          default: ;
        endcase
      end
      OFFER: if (call_ready) advance(by_bits ? READ_X : OFFER);
      READ_X: if (hash_ready) state <= READ_Y;
      READ_Y: state <= TAKE_X;
      TAKE_X: begin
        x <= command == SQUEEZE ? read_byte ^ squeezed : read_byte;
        scalar_bit <= read_byte[bit_number];
        if (command == ABSORB) advance(READ_X);
        else state <= command == CALL ? OFFER : TAKE_Y;
      end
      TAKE_Y: begin
        if (command == COMPARE && x != read_byte) rejected <= 1;
        if (command == SUBSTITUTE && !rejected) x <= read_byte;
        state <= WRITE_Y;
      end
      WRITE_Y: advance(READ_X);
      default: ;
    endcase

    if (rst) begin
      state <= FETCH;
      address <= $bits(address)'(entry);
      {repeats, by_bits, x, scalar_bit, rejected} <= '0;
    end
  end
endmodule
