#!/usr/bin/env bash
# Formatting, Clippy, the API documentation and the shell scripts.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=.ci/common.sh
source .ci/common.sh

step "lints: Rust"
cargo fmt --all --check
lint clippy --quiet --workspace --all-targets -- -D warnings
for features in "" tables kem getrandom serde alloc parallel kat compressed; do
  lint clippy --quiet --package sike-kem --no-default-features --features "$features" -- -D warnings
done
RUSTDOCFLAGS="-D warnings" lint doc --quiet --workspace --no-deps

step "lints: shell"
install_packages shellcheck
shellcheck --external-sources .ci/run .ci/*.sh
