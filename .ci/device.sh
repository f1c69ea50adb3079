#!/usr/bin/env bash
# `sike --device uart:` against the board's firmware under QEMU. SIKE may name a built `sike`.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=.ci/common.sh
source .ci/common.sh

target=thumbv7em-none-eabihf

step "device: tools and builds"
install_packages qemu-system-arm
install_rust_targets $target
image=$target_dir/device.elf
(
  # stm32f407.sh builds the same file with another clock.
  take_lock board-images
  cd firmware/stm32f407
  cargo build --quiet --locked --release --bin device
  cp ../target/$target/release/device "$image"
)
# The tests' own build, which is ready or under way.
[[ -v SIKE ]] || cargo test --quiet --workspace --no-run
sike=${SIKE:-target/debug/sike}

work=$(mktemp --directory)
: >"$work/qemu.log"
mkfifo "$work"/monitor.{in,out}
qemu-system-arm -M netduinoplus2 -display none -serial null -serial pty \
  -monitor "pipe:$work/monitor" -kernel "$image" >"$work/qemu.log" 2>&1 &
qemu=$!
trap 'kill $qemu; rm -r "$work"' EXIT

for ((tries = 0; ; tries++)); do
  pty=$(grep --only-matching '/dev/pts/[0-9]*' "$work/qemu.log") && break
  ((tries < 300)) || { cat "$work/qemu.log" && echo "QEMU names no pty" && exit 1; }
  sleep 0.1
done

on_device() {
  "$sike" --device "uart:$pty" --timeout 120 "$@"
}

hex() {
  od --address-radix=n --format=x1 --output-duplicates "$1" | tr --delete ' \n'
}

step "device: the first official record of each final set"
on_device info | grep "run on the microcontroller firmware"
for set in SIKEp434 SIKEp503 SIKEp610 SIKEp751; do
  "$sike" kat --generate --set $set --count 1 >"$work/answers.rsp"
  digest=$(tail --lines +3 "$work/answers.rsp" | sha256sum)
  grep --quiet --line-regexp "$set 1 ${digest%% *}" kat/digests.txt
  on_device kat "$work/answers.rsp"
done

step "device: edge keys and malformed ciphertexts"
on_device kat kat/cases/SIKEp434.decaps.rsp

step "device: an exchange with software"
on_device keygen --set SIKEp434 --secret-key "$work/sk" --public-key "$work/pk"
sent=$(on_device encaps --public-key "$work/pk" --ciphertext "$work/ct")
received=$("$sike" decaps --secret-key "$work/sk" --ciphertext "$work/ct")
[[ -n $sent && $sent == "$received" ]]
received=$(on_device decaps --secret-key "$work/sk" --ciphertext "$work/ct")
[[ $sent == "$received" ]]

step "device: no secret stays in RAM"
echo "pmemsave 0x20000000 131072 \"$work/ram\"" >"$work/monitor.in"
# shellcheck disable=SC2016 # the inner shell expands it
timeout 60 bash -c 'until [[ -f $0 && $(wc --bytes <"$0") == 131072 ]]; do sleep 0.1; done' "$work/ram"
ram=$(hex "$work/ram") secret_key=$(hex "$work/sk")
# The pattern with which the firmware wipes its stack shows that this is the right memory.
[[ $ram == *3c5ac3a53c5ac3a5* ]]
# No piece of eight bytes of s, k or the shared secret may remain.
for secret in "${secret_key:0:32}" "${secret_key:32:48}" "$sent"; do
  for ((start = 0; start < ${#secret}; start += 16)); do
    [[ $ram != *"${secret:start:16}"* ]] || { echo "a secret is still in RAM" && exit 1; }
  done
done

step "device: the other commands"
on_device demo | grep "The shared secrets match"
# QEMU has no cycle counter, so the table must say that instead of a number.
on_device bench --set SIKEp434 --rounds 1 | grep "total  *not counted"
