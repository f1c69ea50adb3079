// Drives the pins of sike_simulation for hw/tests/src/simulator.rs. Time passes only on request.
// Each line on stdin is a command with decimal numbers, and gets one line on stdout:
//
//   reset CYCLES          holds the reset
//   run CYCLES            stops early once the core is not busy; answers with the busy pin
//   serial LEVELS         one 0 or 1 on uart_rx for each cycle; answers with those of uart_tx
//   axi STALLS ACCESS...  stalls in that percentage of cycles; an access is "r ADDRESS" or
//                         "w ADDRESS DATA STROBES"; answers with write responses, then read data
//   busy                  answers with the number of cycles so far with the busy pin high
//   waiting               the same for the waiting pin
//   state                 answers with the model's memory, in hexadecimal

#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>

#include "Vsike_simulation__Syms.h"
#include "axi_master.h"
#include "model.h"

namespace {

void reset(Model& model, std::istream& arguments) {
  unsigned cycles = 0;
  arguments >> cycles;
  model.pins.rst = 1;
  while (cycles-- > 0) model.tick();
  model.pins.rst = 0;
}

void run(Model& model, std::istream& arguments, std::ostream& answer) {
  // A command takes a few cycles to show on the busy pin.
  constexpr unsigned kSettlingCycles = 16;
  unsigned cycles = 0;
  arguments >> cycles;
  for (unsigned cycle = 0; cycle < cycles; ++cycle) {
    if (cycle >= kSettlingCycles && !model.pins.busy) break;
    model.tick();
  }
  answer << int{model.pins.busy};
}

void serial(Model& model, std::istream& arguments, std::ostream& answer) {
  std::string levels;
  arguments >> levels;
  for (char& level : levels) {
    model.pins.uart_rx = level == '1';
    model.tick();
    level = model.pins.uart_tx ? '1' : '0';
  }
  model.pins.uart_rx = 1;
  answer << levels;
}

void axi(AxiMaster& master, std::istream& arguments, std::ostream& answer) {
  unsigned stall_percent = 0;
  std::vector<AxiMaster::Write> writes;
  std::vector<uint16_t> reads;
  arguments >> stall_percent;
  for (char kind = 0; arguments >> kind;) {
    if (kind == 'w') {
      AxiMaster::Write& write = writes.emplace_back();
      arguments >> write.address >> write.data >> write.strobes;
    } else {
      arguments >> reads.emplace_back();
    }
  }
  for (uint32_t result : master.perform(writes, reads, stall_percent)) answer << result << ' ';
}

// Verilator keeps every register and memory of every instance inside its symbol table.
void state(const Model& model, std::ostream& answer) {
  constexpr char kDigits[] = "0123456789abcdef";
  const auto* symbols = model.pins.rootp->vlSymsp;
  const auto* bytes = reinterpret_cast<const unsigned char*>(symbols);
  for (size_t i = 0; i < sizeof *symbols; ++i) {
    answer << kDigits[bytes[i] >> 4] << kDigits[bytes[i] & 15];
  }
}

void serve() {
  // Registers start with arbitrary but repeatable values, which shows what the reset misses.
  VerilatedContext context;
  context.randReset(2);
  context.randSeed(1);
  Model model(context);
  AxiMaster master(model);

  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream arguments(line);
    std::string command;
    arguments >> command;
    if (command == "reset") {
      reset(model, arguments);
    } else if (command == "run") {
      run(model, arguments, std::cout);
    } else if (command == "serial") {
      serial(model, arguments, std::cout);
    } else if (command == "axi") {
      axi(master, arguments, std::cout);
    } else if (command == "busy") {
      std::cout << model.busy_cycles;
    } else if (command == "waiting") {
      std::cout << model.waiting_cycles;
    } else if (command == "state") {
      state(model, std::cout);
    } else {
      throw std::runtime_error("unknown command: " + command);
    }
    std::cout << std::endl;
  }
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  try {
    serve();
  } catch (const std::exception& error) {
    std::cerr << "simulator: " << error.what() << '\n';
    return 1;
  }
}
