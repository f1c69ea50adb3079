#!/usr/bin/env bash
# The Cortex-M kernels and the firmware: runs under QEMU, the board's build, and lints.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=.ci/common.sh
source .ci/common.sh

targets=(thumbv7em-none-eabihf thumbv7em-none-eabi thumbv8m.main-none-eabihf)

step "Cortex-M: tools"
install_packages qemu-system-arm
install_rust_targets "${targets[@]}"

# Firmware that locks up never exits by itself.
test_target() {
  timeout 900 cargo xtask test-target "$1"
}

# QEMU uses one core, so the longest run goes on beside the rest.
cargo build --quiet --package xtask
log=$(mktemp)
test_target "${targets[0]}" >"$log" 2>&1 &
longest=$!
trap 'wait; cat "$log"; rm "$log"' EXIT

for target in "${targets[@]:1}"; do
  step "Cortex-M: $target under QEMU"
  test_target "$target"
done

step "Cortex-M: the board's firmware"
cd firmware/stm32f407
cargo build --quiet --locked --release

step "Cortex-M: lints"
cargo fmt --all --check
cargo clippy --quiet --locked --workspace --all-features -- -D warnings
cd ../..
for target in "${targets[@]}"; do
  cargo clippy --quiet --package sike-asm --package sike-fp --target "$target" -- -D warnings
done

step "Cortex-M: ${targets[0]} under QEMU"
wait "$longest"
