# shellcheck shell=bash
# Functions for the scripts in this folder, which source it from the root of the repository.

target_dir=$PWD/target
# shellcheck disable=SC2034 # for the scripts that source this one
arm_linux_packages=(qemu-user llvm-22
  gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-arm-linux-gnueabihf libc6-dev-armhf-cross)

# Cargo locks a build directory, so in the usual one every task would wait for the tests' build.
export CARGO_ALIAS_XTASK="run --quiet --package xtask --target-dir target/xtask --"
# Nothing here is debugged or built twice.
export CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0

step() {
  printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
}

# Guards checks that do not fit in 25 minutes. The summary names those that were left out.
is_long_run() {
  [[ ! -v SIKE_LONG_CHECKS ]] || return 0
  echo "NOT RUN: $1. \`cargo xtask long-checks\` runs that."
  return 1
}

# Runs a cargo command of a linter, in a build directory of their own.
lint() {
  CARGO_TARGET_DIR=$target_dir/lints cargo "$@"
}

# Waits until no other job holds the lock of this name, and keeps it until the subshell ends.
take_lock() {
  mkdir -p "$target_dir"
  exec 9>"$target_dir/$1.lock"
  flock 9
}

# Installs those of the Debian packages that are missing.
install_packages() (
  take_lock apt
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update --quiet=2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --quiet=2 --yes "${missing[@]}"
)

# Installs the missing ones of the Rust targets: through rustup, or where that cannot download,
# by compiling their standard library.
install_rust_targets() (
  take_lock rustup
  local target
  for target in "$@"; do
    compgen -G "$(rustc --print sysroot)/lib/rustlib/$target/lib/libcore-*.rlib" >/dev/null ||
      timeout 120 rustup target add "$target" ||
      .ci/build-rust-target.sh "$target"
  done
)
