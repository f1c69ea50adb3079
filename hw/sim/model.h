// The Verilated design with its clock.
#pragma once

#include "Vsike_simulation.h"
#include "verilated.h"

struct Model {
  Vsike_simulation pins;
  uint64_t busy_cycles = 0;
  uint64_t waiting_cycles = 0;

  explicit Model(VerilatedContext& context) : pins(&context) {
    pins.clk = 0;
    pins.rst = 1;
    pins.uart_rx = 1;
    pins.s_axi_awvalid = pins.s_axi_wvalid = pins.s_axi_arvalid = 0;
    pins.s_axi_bready = pins.s_axi_rready = 0;
    pins.eval();
  }

  void tick() {
    pins.clk = 0;
    pins.eval();
    pins.clk = 1;
    pins.eval();
    busy_cycles += pins.busy;
    waiting_cycles += pins.waiting;
  }
};
