#!/usr/bin/env bash
# Makes `cargo build --target T` work where `rustup target add T` cannot download anything:
# compiles the standard library for T from conda-forge's rust-src and puts it in the active
# toolchain's sysroot. Targets that are already there are skipped. About a minute for a
# target with std, half that for a bare-metal one.
#
# With --core-into it compiles only `core`, unoptimised, and puts it in SYSROOT instead. That is
# enough to compile a no_std library with `--sysroot`, and leaves the toolchain's targets alone.
#
# usage: build-rust-target.sh [--core-into SYSROOT] TARGET...
set -euo pipefail

sysroot=$(rustc --print sysroot)
version=$(rustc --version | cut -d' ' -f2)
export RUSTUP_TOOLCHAIN=${sysroot##*/}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

destination=$sysroot
if [[ ${1-} == --core-into ]]; then
  destination=$2
  shift 2
fi

if [[ ! -d $sysroot/lib/rustlib/src/rust/library ]]; then
  micromamba create --yes --quiet --no-deps -p "$scratch/src" -c conda-forge "rust-src=$version"
  cp -RL "$scratch/src/lib/rustlib/src" "$sysroot/lib/rustlib/"
fi

for target in "$@"; do
  libdir=$destination/lib/rustlib/$target/lib
  compgen -G "$libdir/libcore-*.rlib" >/dev/null && continue
  case $target in
    *-none*) crates=core,alloc,compiler_builtins features=compiler-builtins-mem ;;
    wasm32-*) crates=std,panic_abort features=backtrace ;;
    *) crates=std,panic_abort,panic_unwind,test features=backtrace,panic-unwind ;;
  esac
  if [[ $destination != "$sysroot" ]]; then
    crates=core features=compiler-builtins-mem
    export CARGO_PROFILE_RELEASE_OPT_LEVEL=0
  fi
  # shellcheck disable=SC2016 # the inner shell expands its own arguments
  RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Cembed-bitcode=yes" CARGO_TARGET_DIR=$scratch/target bash -c '
    cd "$0" && mkdir -p empty/src && cd empty
    printf "[package]\nname=\"empty\"\nedition=\"2024\"\n[workspace]\n" >Cargo.toml
    echo "#![no_std]" >src/lib.rs
    cargo build --quiet --release --target "$1" -Zbuild-std="$2" -Zbuild-std-features="$3"
  ' "$scratch" "$target" "$crates" "$features"
  # The folder gets its name last, so that an interrupted copy does not count as installed.
  rm -rf "$libdir.partial"
  mkdir -p "$libdir.partial"
  find "$scratch/target/$target/release/deps" \( -name '*.rlib' -o -name '*.rmeta' \) \
    ! -name 'libempty-*' -exec cp --target-directory "$libdir.partial" {} +
  mv --no-target-directory "$libdir.partial" "$libdir"
  echo "provided $target"
done
