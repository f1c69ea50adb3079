#!/usr/bin/env bash
# Rustdoc, writing JSON instead of pages. Hidden items count, because generated modules use them.
RUSTC_BOOTSTRAP=1 exec rustdoc -Z unstable-options --output-format json --document-hidden-items \
  --cap-lints allow "$@"
