# shellcheck shell=bash
# Functions for the scripts in this folder.

step() {
  printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
}

# Installs those of the Debian packages that are missing.
install_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update --quiet=2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --quiet=2 --yes "${missing[@]}"
}

# Installs the missing ones of the Rust targets: through rustup, or where that cannot download,
# by compiling their standard library.
install_rust_targets() {
  local target
  for target in "$@"; do
    compgen -G "$(rustc --print sysroot)/lib/rustlib/$target/lib/libcore-*.rlib" >/dev/null ||
      timeout 120 rustup target add "$target" ||
      .ci/build-rust-target.sh "$target"
  done
}
