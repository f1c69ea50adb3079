#!/usr/bin/env bash
# The kernels as Mach-O and COFF, and the core on the smallest target.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=.ci/common.sh
source .ci/common.sh

targets=(aarch64-apple-darwin aarch64-pc-windows-msvc x86_64-pc-windows-msvc thumbv6m-none-eabi)

if is_long_run "builds for Apple, Windows and thumbv6m"; then
  step "portability"
  install_rust_targets "${targets[@]}"
  cargo xtask portability "${targets[@]}"
fi
