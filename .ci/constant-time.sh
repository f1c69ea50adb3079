#!/usr/bin/env bash
# Constant time on every platform.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=.ci/common.sh
source .ci/common.sh

step "constant time: tools"
install_packages valgrind qemu-system-arm "${arm_linux_packages[@]}"
install_rust_targets aarch64-unknown-linux-gnu armv7-unknown-linux-gnueabihf thumbv7em-none-eabihf

step "constant time"
cargo xtask constant-time SIKEp434
if is_long_run "constant time of every prime's field, and of SIKEp434_compressed"; then
  cargo xtask constant-time fields SIKEp434_compressed
fi
