// The two instruction sets. xtask/src/fpga/microcode/encoding.rs writes them.
package isa_pkg;
  localparam int WINDOWS = 13;

  // SIKEp434, SIKEp503, SIKEp610, SIKEp751.
  typedef logic [1:0] prime_t;
  localparam int REGISTERS = 512;
  typedef logic [$clog2(REGISTERS)-1:0] register_t;
  // Four registers in the upper half of the file: a point, or a curve.
  typedef logic [5:0] slot_t;
  // The mailbox, then the constants.
  typedef logic [12:0] byte_address_t;

  typedef enum logic [2:0] {
    MULTIPLY,
    ADD,
    SUBTRACT,
    // b if the call's choice is set, otherwise a.
    SELECT,
    // a plus the byte at the cursor.
    READ_BYTE,
    // a minus its lowest byte, which goes to the cursor.
    WRITE_BYTE,
    // These two reject the ciphertext unless a is as they say.
    REQUIRE_ZERO,
    REQUIRE_NONZERO
  } operation_e;

  // A scratch register, or a register of the slot that the call put in a window.
  typedef struct packed {
    logic in_window;
    logic [4:0] window;
    logic [1:0] offset;
  } operand_t;

  typedef struct packed {
    logic last;
    logic [7:0] pause;
    operation_e operation;
    operand_t result, a, b;
  } microinstruction_t;

  // One run of microcode, from `block` to the first word that is `last` or lies at `limit`.
  typedef struct packed {
    logic [13:0] block, limit;
    slot_t [WINDOWS-1:0] windows;
    logic choice;
    // The cursor moves on by the stride after each byte.
    byte_address_t cursor;
    logic [6:0] stride;
  } call_t;

  typedef enum logic [3:0] {
    STOP,
    JUMP,
    LOWER_WINDOWS,
    UPPER_WINDOWS,
    REPEAT,
    CALL,
    POINT,
    // The rest work on bytes: x from the pointer, and y from their target.
    ABSORB,
    SQUEEZE,
    COMPARE,
    SUBSTITUTE,
    START_HASH,
    PAD
  } command_e;
endpackage
