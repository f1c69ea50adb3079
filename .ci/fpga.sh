#!/usr/bin/env bash
# The co-processor: lints, and the Verilated RTL under the host crate, the command and a guest.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=.ci/common.sh
source .ci/common.sh

step "FPGA: tools"
install_packages verilator g++ make clang-format shellcheck qemu-system-x86 busybox-static \
  python3-pip tcl
install_rust_targets riscv32i-unknown-none-elf
(take_lock apt && hw/sim/fetch-kernel.sh)

step "FPGA: lints of the RTL"
cargo xtask fpga-formats --check
cargo xtask fpga-lint

step "FPGA: unit benches"
cargo xtask fpga-units
cargo xtask fpga-units --multiplier systolic --set SIKEp434

step "FPGA: simulation"
timeout 3600 cargo xtask fpga-test
timeout 900 cargo xtask fpga-test --multiplier systolic --set SIKEp434
timeout 900 cargo xtask riscv-sim --set SIKEp434

step "FPGA: the script for Vivado"
tclsh hw/tests/build_script.tcl

step "FPGA: lints of the firmware"
# The simulation has already built its dependencies there.
(cd firmware/riscv && cargo fmt --check &&
  cargo clippy --quiet --locked --release --target-dir "$target_dir/fpga/riscv" -- -D warnings)

step "FPGA: lints of the harnesses"
find hw \( -name '*.cpp' -o -name '*.h' \) -exec clang-format --dry-run --Werror {} +
shellcheck hw/sim/*.sh
lint_python hw/tests/strict
# Verilator's own build hides warnings, for the sake of the code that it generates.
verilator_include=$(verilator --getenv VERILATOR_ROOT)/include
headers=()
for directory in "$verilator_include"{,/vltstd} target/fpga/{unconventional/*,board_bench}/; do
  headers+=(-isystem "$directory")
done
g++ -std=c++17 -fsyntax-only -Wall -Wextra -Wshadow -Werror "${headers[@]}" hw/sim/*.cpp
