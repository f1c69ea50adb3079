#!/usr/bin/env bash
# What was written against a release, or stored by it, still works. Each folder in
# .ci/released/releases is named after a released commit; record.sh there adds one.
#
# usage: released.sh [PART...]    SIKE may name a built `sike`, and SIKE_GEN a built `sike-gen`.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$0")/.."

# shellcheck source=.ci/common.sh
source .ci/common.sh
# shellcheck source=.ci/released/commands.sh
source .ci/released/commands.sh

all_parts=(header api programs module commands keys)
root=$PWD data=$PWD/.ci/released work=$target_dir/released
cortex_m=thumbv7em-none-eabihf
arm_targets=(aarch64-unknown-linux-gnu armv7-unknown-linux-gnueabihf "$cortex_m")

fail() {
  echo "$1" >&2
  exit 1
}

# Cargo locks a build directory, so in the usual one this would wait for the other jobs.
own_cargo() {
  CARGO_TARGET_DIR=$work/build cargo --quiet "$@"
}

# Copies the release to a new folder. Its packages get a version of their own, because Cargo would
# otherwise take them for today's in the build directory that they share.
extract() {
  rm -rf "$1"
  mkdir -p "$1"
  git archive "$release" | tar --extract --directory "$1"
  sed --in-place --regexp-extended "s/^version = .*/version = \"0.0.0-r$release\"/
    /^sike-/ s/version = \"[^\"]*\", //" "$1"/{.,crates/*}/Cargo.toml
}

# Fails unless each line of the release's listing is in today's, once harmless.sed has edited both.
# usage: require_lines WHAT RELEASED_FILE TODAYS_FILE
require_lines() {
  local missing
  [[ -s $2 ]] || fail "the listing of $release's $1 is empty"
  sed --regexp-extended --file "$data/harmless.sed" "$2" | sort --unique >"$work/required"
  missing=$(sed --regexp-extended --file "$data/harmless.sed" "$3" | sort --unique | comm -23 "$work/required" -)
  [[ -z $missing ]] || fail "$missing"$'\n'"Gone or changed: these lines of $release's $1. Today's are in $3."
  echo "all $(wc --lines <"$work/required") lines of the $1 remain"
}

# The macros and the prototypes of a header, without the names of parameters.
list_declarations() {
  gcc -x c -E -dM "$1" | grep ' SI[KD][EH]'
  gcc -x c -fsyntax-only -aux-info "$work/prototypes" "$1"
  sed --quiet 's|^/\*.*\*/ extern ||p' "$work/prototypes"
}

check_header() {
  local header=crates/sike-ffi/include/sike.h
  list_declarations "$work/tree/$header" >"$work/header.released"
  list_declarations $header >"$work/header.today"
  require_lines "C header" "$work"/header.{released,today}
}

# The API of some libraries of the workspace in the current folder, with all features.
# usage: list_items TARGET PACKAGE...
list_items() {
  local target=$1 docs=$work/build/doc options=()
  shift
  [[ $target == host ]] || docs=$work/build/$target/doc options=(--target "$target")
  rm -rf "$docs"
  # Only rustdoc's JSON needs RUSTC_BOOTSTRAP. For the whole build, it would invalidate the cache.
  RUSTDOC=$data/rustdoc-json.sh own_cargo doc --lib --no-deps --all-features "${options[@]}" "${@/#/--package=}"
  { "$work/build/debug/list-api" "$docs"/*.json && jq --raw-output --from-file "$data/closed-lists.jq" "$docs"/*.json; } |
    sed "s/\$/ [$target]/"
}

# The features and the API of each published library. That of sike-cli is not promised.
# usage: list_api WORKSPACE [ARM_TARGET...]
list_api() (
  cd "$1"
  local published libraries target
  published=$(cargo metadata --no-deps --format-version 1 | jq '.packages[] | select(.publish != [])')
  jq --raw-output '"package \(.name)", "feature \(.name)/\(.features | keys[])",
    "default feature \(.name)/\(.features.default[]?)"' <<<"$published"
  mapfile -t libraries < <(jq --raw-output \
    'select(.name != "sike-cli" and any(.targets[]; .kind == ["lib"])) | .name' <<<"$published")
  list_items host "${libraries[@]}"
  for target in "${@:2}"; do
    list_items "$target" sike-asm sike-fp
  done
)

check_api() {
  local targets=()
  if is_long_run "the released API of sike-asm and sike-fp on ARM"; then
    targets=("${arm_targets[@]}")
  fi
  own_cargo build --locked --manifest-path "$data/list-api/Cargo.toml"
  list_api "$work/tree" "${targets[@]}" >"$work/api.released"
  list_api "$root" "${targets[@]}" >"$work/api.today"
  require_lines "Rust API" "$work"/api.{released,today}
}

# Type-checks the release's own code, with each dependency on a crate pointed at today's.
check_programs() (
  extract "$work/programs"
  cd "$work/programs"
  sed --in-place --regexp-extended "s|path = \"(\.\./)?crates/|path = \"$root/crates/|" {.,firmware}/Cargo.toml
  # This test of 14c7cc4 reads ParameterSet::COMPRESSION, which was hidden and so not promised.
  sed --in-place '/^fn table_sizes_are_documented/,/^}/ { /^ /d }' tests/suite/compressed.rs
  # A crate's tests and examples would use the old crate, so they move to the root package.
  mkdir -p examples
  mv crates/*/examples/* examples
  mv crates/{sike-asm,sike-device,sike-fpga-host}/tests/* tests
  printf '[dev-dependencies.%s]\nworkspace = true\n' \
    serialport sike-asm sike-device sike-fpga-host tempfile >>Cargo.toml
  # Only errors count here.
  sed --in-place 's/^\[workspace.lints.rust\]/&\nwarnings = "allow"/' {.,firmware}/Cargo.toml
  own_cargo check --package sike-workspace --all-targets
  if is_long_run "the release's crates and firmware as programs on today's crates"; then
    # xtask writes the crates' own tables, from hidden items.
    own_cargo check --workspace --exclude xtask --lib --bins
    cd firmware
    own_cargo check --package sike-app --target $cortex_m
  fi
)

check_module() (
  local target
  rm -rf "$work/own-prime"
  cp -r "$data/own-prime" "$work"
  # Cargo keeps the versions that it finds there.
  cp Cargo.lock "$work/own-prime"
  cd "$work/tree"
  own_cargo run --config profile.dev.package.sike-gen.opt-level=0 --package sike-gen -- \
    '5 * 2^248 - 1' --name P248 --output "$work/own-prime/src/p248.rs"
  cd "$work/own-prime"
  own_cargo test
  own_cargo build "${arm_targets[@]/#/--target=}"
)

build_commands() {
  # The tests' own build, which is ready or under way.
  [[ -v SIKE && -v SIKE_GEN ]] || cargo test --quiet --workspace --no-run
  sike=${SIKE:-target/debug/sike} sike_gen=${SIKE_GEN:-target/debug/sike-gen}
}

check_commands() {
  build_commands
  list_command_lines "$sike" "$sike_gen" >"$work/commands.today"
  require_lines "command lines" "$data/releases/$release/command-lines.txt" "$work/commands.today"
}

check_keys() {
  local key stem name sent received
  build_commands
  rm -rf "$work/keys"
  mkdir "$work/keys"
  tar --extract --file "$data/releases/$release/keys.tar.gz" --directory "$work/keys"
  for key in "$work"/keys/*.sk; do
    stem=${key%.sk} name=$(basename "$key")
    received=$("$sike" decaps --secret-key "$key" --ciphertext "$stem.ct")
    [[ $received == "$(<"$stem.ss")" ]] || fail "$name opens its stored ciphertext to another secret"
    sent=$("$sike" encaps --set "${name%%.*}" --public-key "$stem.pk" --ciphertext "$stem.new")
    received=$("$sike" decaps --secret-key "$key" --ciphertext "$stem.new")
    [[ $received == "$sent" ]] || fail "$name does not open a new ciphertext for its public key"
    echo "$name opens"
  done
}

(($# > 0)) || set -- "${all_parts[@]}"
for part in "$@"; do
  [[ " ${all_parts[*]} " == *" $part "* ]] || fail "there is no part $part; choose from: ${all_parts[*]}"
done

step "released: tools"
install_packages gcc jq
install_rust_targets "${arm_targets[@]}"

for folder in "$data"/releases/*; do
  release=$(basename "$folder")
  git cat-file -e "$release^{commit}" 2>/dev/null ||
    fail "this clone lacks the released commit $release; \`git fetch --unshallow\` gets it"
  extract "$work/tree"
  for part in "$@"; do
    step "released: $release, $part"
    "check_$part"
  done
done
