#!/usr/bin/env bash
# The committed kernels and tables are what the generators write.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=.ci/common.sh
source .ci/common.sh

step "generated files"
cargo xtask generate --check
if is_long_run "the other methods for adx and avx2"; then
  cargo xtask adx-methods
  cargo xtask lane-methods
fi
