#!/usr/bin/env bash
# The platforms and ways of linking that the other jobs do not meet.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=.ci/common.sh
source .ci/common.sh

# The kernels as Mach-O and as COFF, and the core on the smallest target.
targets=(aarch64-apple-darwin x86_64-pc-windows-msvc thumbv6m-none-eabi)
if is_long_run "the builds for the other targets of \`cargo xtask portability --triples\`"; then
  triples=$(cargo xtask portability --triples)
  mapfile -t targets <<<"$triples"
fi

step "portability: builds"
provide_rust_core "${targets[@]}"
cargo xtask portability "${targets[@]}"

if is_long_run "two versions in one shared library, and the answers on a big-endian CPU"; then
  step "portability: linking"
  install_packages gcc binutils "${arm_linux_packages[@]}"
  install_rust_targets aarch64-unknown-linux-gnu armv7-unknown-linux-gnueabihf
  cargo xtask portability linking

  step "portability: big-endian"
  install_packages gcc-s390x-linux-gnu libc6-dev-s390x-cross
  install_rust_targets s390x-unknown-linux-gnu
  cargo xtask portability big-endian
fi
