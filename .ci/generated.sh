#!/usr/bin/env bash
# The committed kernels and tables are what the generators write.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=.ci/common.sh
source .ci/common.sh

step "generated files"
cargo xtask generate --check
cargo xtask adx-methods
