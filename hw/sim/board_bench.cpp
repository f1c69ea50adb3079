// Drives board_bench.sv from power-up, for each line of input:
//   DIVISOR LEVELS   one 0 or 1 on uart_rx for each cycle of the oscillator
// It answers with the number of changes of the LED, and the levels of uart_tx.
#include <iostream>
#include <string>

#include "Vboard_bench.h"

int main() {
  unsigned divisor = 0;
  for (std::string levels; std::cin >> divisor >> levels;) {
    Vboard_bench pins;
    pins.divisor = divisor;
    unsigned changes = 0;
    for (char& level : levels) {
      pins.uart_rx = level == '1';
      pins.clk = 0;
      pins.eval();
      const bool was_lit = pins.busy_led;
      pins.clk = 1;
      pins.eval();
      changes += pins.busy_led != was_lit;
      level = pins.uart_tx ? '1' : '0';
    }
    std::cout << changes << ' ' << levels << '\n';
  }
}
