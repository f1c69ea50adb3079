#!/usr/bin/env bash
# The `sike` command that the tests have built, on CPUs that lack some instructions or have another default.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=.ci/common.sh
source .ci/common.sh

step "the choice of back end on older CPUs"
install_packages qemu-user
for pair in Nehalem:portable Haswell:portable Broadwell:adx EPYC-Rome:adx EPYC-Milan:avx2; do
  qemu-x86_64 -cpu "${pair%:*}" target/debug/sike demo 2>/dev/null | grep "on the ${pair#*:} back end"
done
