// The co-processor's ports, in the shape of Rocket's RoCC.
package rocc_pkg;
  // No instruction has a destination register, so there is no response channel.
  typedef struct packed {
    logic [6:0] funct;
    logic [31:0] rs1, rs2;
  } rocc_command_t;

  // Reads give the aligned word, and writes store one byte.
  typedef struct packed {
    logic [31:0] address;
    logic write;
    logic [7:0] data;
  } memory_request_t;
endpackage
