// What the shared modules need to know of the systolic Montgomery arithmetic.
// crates/sike-microcode/src/machine.rs schedules for the same numbers.
package field_pkg;
  // Define SIKE_PRIME as 0, 1, 2 or 3: SIKEp434, SIKEp503, SIKEp610 or SIKEp751.
  localparam int PRIME = `SIKE_PRIME;

  function automatic int for_prime(input int p434, input int p503, input int p610, input int p751);
    return PRIME == 0 ? p434 : PRIME == 1 ? p503 : PRIME == 2 ? p610 : p751;
  endfunction

  // An element x is held as x * 2^(DIGITS * DIGIT_BITS) modulo p, in binary.
  localparam int DIGITS = for_prime(20, 22, 26, 32);
  localparam int DIGIT_BITS = for_prime(22, 23, 24, 24);
  localparam int DUAL_MULTIPLIERS = for_prime(3, 3, 3, 4);
  typedef logic [DIGIT_BITS-1:0] digit_t;
  typedef logic [DIGITS-1:0][DIGIT_BITS-1:0] number_t;

  function automatic number_t successor();
    successor = number_t'(1) << for_prime(216, 250, 305, 372);
    for (int i = 0; i < for_prime(137, 159, 192, 239); i++) successor = (successor << 1) + successor;
  endfunction
  localparam number_t P_PLUS_1 = successor();

  // The RISC-V front end and the unit bench need only some of these.
  /* verilator lint_off UNUSEDPARAM */
  localparam int MULTIPLIER_CYCLES = 3 * DIGITS + 4;
  localparam int ADDER_CYCLES = 2;
  localparam int MICROCODE_WORDS = 12288;
  localparam int PROGRAM_WORDS = 8192;
  // For the registers SETS and ENGINE.
  localparam logic [3:0] PRIMES = 4'(1 << PRIME);
  localparam logic [2:0] ARITHMETIC_KIND = 3;
  /* verilator lint_on UNUSEDPARAM */
endpackage
