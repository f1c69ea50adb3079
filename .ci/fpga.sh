#!/usr/bin/env bash
# The co-processor: lints, and the Verilated RTL under the host crate, the command and a guest.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=.ci/common.sh
source .ci/common.sh

step "FPGA: tools"
install_packages verilator g++ make clang-format shellcheck qemu-system-x86 busybox-static
(take_lock apt && hw/sim/fetch-kernel.sh)

# Lints a top module with the core and the given sources.
lint_top() (
  cd hw
  verilator --lint-only -Wall -f rtl/core.f --top-module "$@"
)

step "FPGA: lints of the RTL"
lint_top sike_axi rtl/link/sike_axi_link.sv rtl/top/sike_axi.sv
lint_top sike_uart -f rtl/uart_link.f rtl/top/sike_uart.sv
lint_top sike_nexys_video -f rtl/uart_link.f rtl/top/sike_uart.sv \
  boards/nexys_video/sike_nexys_video.sv
lint_top sike_simulation -f rtl/uart_link.f rtl/link/sike_axi_link.sv sim/sike_simulation.sv

step "FPGA: simulation"
timeout 3600 cargo xtask fpga-test

step "FPGA: lints of the harnesses"
find hw \( -name '*.cpp' -o -name '*.h' \) -exec clang-format --dry-run --Werror {} +
shellcheck hw/sim/*.sh
# Verilator's own build hides warnings, for the sake of the code that it generates.
verilator_include=$(verilator --getenv VERILATOR_ROOT)/include
headers=()
for directory in "$verilator_include"{,/vltstd} target/fpga/*/; do
  headers+=(-isystem "$directory")
done
g++ -std=c++17 -fsyntax-only -Wall -Wextra -Wshadow -Werror "${headers[@]}" hw/sim/*.cpp
