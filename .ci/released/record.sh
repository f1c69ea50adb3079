#!/usr/bin/env bash
# Adds a release to those that .ci/released.sh checks, from the programs built at its commit.
#
# usage: record.sh COMMIT SIKE SIKE_GEN
set -euo pipefail
shopt -s inherit_errexit

(($# == 3)) || { echo "usage: $0 COMMIT SIKE SIKE_GEN" >&2 && exit 2; }
sike=$(realpath "$2") sike_gen=$(realpath "$3")
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/released/commands.sh
source .ci/released/commands.sh

mkdir ".ci/released/releases/$1"
cd ".ci/released/releases/$1"
list_command_lines "$sike" "$sike_gen" >command-lines.txt

work=$(mktemp --directory)
trap 'rm -r "$work"' EXIT
# One archive, because there are eight small files for each set.
for set in $("$sike" info | grep --only-matching '^SIKEp[^ ]*'); do
  for form in raw hex; do
    stem=$work/$set.$form options=(--set "$set" --public-key "$work/$set.$form.pk")
    [[ $form == raw ]] || options+=(--hex)
    "$sike" keygen "${options[@]}" --secret-key "$stem.sk"
    "$sike" encaps "${options[@]}" --ciphertext "$stem.ct" >"$stem.ss"
  done
done
tar --create --gzip --file keys.tar.gz --owner=0 --group=0 --numeric-owner --directory "$work" .
