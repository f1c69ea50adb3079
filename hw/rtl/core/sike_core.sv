// The SIKE co-processor behind its register map (docs/device.md).
// SIKE is broken: a laptop recovers the secret key.
module sike_core
  import field_pkg::*;
  import isa_pkg::*;
#(
    // The folder of the images that `cargo xtask fpga-rom` writes.
    parameter ROM_DIRECTORY = "."
) (
    input logic clk,
    input logic rst,
    // A request is taken in every cycle. A read is answered three cycles later.
    input logic bus_valid,
    input logic bus_write,
    input logic [9:0] bus_address,
    input logic [31:0] bus_write_data,
    output logic bus_read_valid,
    output logic [31:0] bus_read_data,
    output logic busy
);
  // Word addresses. Below INPUTS, the mailbox is the engine's own.
  localparam logic [9:0] IDENTITY = 0, VERSION = 1, SETS = 2, ENGINE = 3;
  localparam logic [9:0] STATUS = 4, COMMAND = 5, CYCLES = 6, TOKEN = 7;
  localparam logic [9:0] INPUTS = 'h100, SHARED_SECRET = 'h1f0, PUBLIC = 'h200;
  localparam logic [3:0] KEYGEN = 1, ENCAPS = 2, DECAPS = 3, CLEAR = 4;
  // Long enough to sweep the registers after the pipelines have drained, and to flush them again.
  localparam logic [9:0] LAST_SHORT_WIPE = 10'(REGISTERS + 2 * MULTIPLIER_CYCLES + 32);

  typedef enum logic [2:0] {CLEARING, IDLE, RUNNING, WIPING, DONE, REFUSED} state_e;

  state_e state;
  logic reading, writing;
  logic [9:0] address, sweep;
  logic [31:0] data, cycles, token;
  prime_t prime;
  logic [1:0] kem_operation;
  logic run, stopped, wipe;

  // A core with a blank ROM would report DONE with a wrong result. So it offers no set.
  logic engine_blank, constants_blank;
  logic [$bits(PRIMES)-1:0] sets;
  assign sets = engine_blank || constants_blank ? '0 : PRIMES;

  // The fields of a word for COMMAND.
  logic [3:0] asked_operation;
  logic [27:0] asked_set;
  logic can_perform;
  assign {asked_set, asked_operation} = data;
  assign can_perform = asked_operation inside {KEYGEN, ENCAPS, DECAPS}
      && asked_set >> $bits(prime_t) == 0 && sets[prime_t'(asked_set)];

  assign wipe = state inside {CLEARING, WIPING};
  assign busy = wipe || state == RUNNING;

  always_ff @(posedge clk) begin
    {reading, writing} <= {bus_valid && !bus_write, bus_valid && bus_write};
    address <= bus_address;
    data <= bus_valid && bus_write ? bus_write_data : '0;

    sweep <= wipe ? sweep + 1 : '0;
    run <= state == RUNNING && !stopped;
    if (state inside {RUNNING, WIPING}) cycles <= cycles + 1;
    if (state == CLEARING && sweep == '1) state <= IDLE;
    if (state == RUNNING && stopped) state <= WIPING;
    if (state == WIPING && sweep == LAST_SHORT_WIPE) state <= DONE;

    if (writing && address == TOKEN) token <= data;
    if (writing && address == COMMAND) begin
      if (asked_operation == CLEAR) begin
        state <= CLEARING;
        {sweep, run} <= '0;
      end else if (state == IDLE) begin
        state <= can_perform ? RUNNING : REFUSED;
        if (can_perform) cycles <= '0;
        prime <= prime_t'(asked_set);
        kem_operation <= 2'(asked_operation);
      end
    end

    if (rst) begin
      state <= CLEARING;
      {reading, writing, sweep, run, cycles, token, prime} <= '0;
    end
  end

  byte_address_t byte_address;
  logic [7:0] read_byte, written_byte;
  logic [31:0] read_word;
  logic [2:0] kind;
  logic write_byte;
  engine #(.ROM_DIRECTORY(ROM_DIRECTORY)) engine (
      .clk, .kind, .run, .prime, .kem_operation, .stopped, .wipe, .wiped_register(register_t'(sweep)),
      .byte_address, .read_byte, .write_byte, .written_byte, .blank(engine_blank)
  );

  // The wipe after an operation stops short of its outputs. The host cannot write the shared secret.
  logic wipes_word, host_writes_word;
  assign wipes_word = state == CLEARING || state == WIPING && sweep < SHARED_SECRET;
  assign host_writes_word =
      state == IDLE && writing && address >= INPUTS && address[9:4] != SHARED_SECRET[9:4];
  mailbox #(.ROM_DIRECTORY(ROM_DIRECTORY)) buffers (
      .clk, .engine_runs(run), .word_address(wipe ? sweep : address),
      .write_word(wipes_word || host_writes_word), .written_word(wipe ? '0 : data), .read_word,
      .byte_address, .write_byte, .written_byte, .read_byte, .constants_blank
  );

  logic answering, from_mailbox;
  logic [31:0] register_value;
  always_ff @(posedge clk) begin
    from_mailbox <= reading && (address >= PUBLIC ? !busy : address >= SHARED_SECRET && state == DONE);
    unique case (address)
      // The bytes SIKE, lowest first.
      IDENTITY: register_value <= "EKIS";
      VERSION: register_value <= 1;
      SETS: register_value <= 32'(sets);
      ENGINE: register_value <= 32'(kind);
      STATUS: register_value <= 32'({state == REFUSED, state == DONE, busy});
      CYCLES: register_value <= cycles;
      TOKEN: register_value <= token;
      default: register_value <= '0;
    endcase
    answering <= reading && !rst;
    bus_read_valid <= answering && !rst;
    bus_read_data <= from_mailbox ? read_word : register_value;
  end
endmodule
