#!/usr/bin/env bash
# Unpacks Debian 12's kernel and its VFIO modules into target/fpga/kernel, for the PCIe check's
# guest. Nothing is installed. Apt's package lists must be current.
set -euo pipefail
cd "$(dirname "$0")/../.."

mkdir -p target/fpga
cd target/fpga
[[ ! -d kernel ]] || exit 0

scratch=$(mktemp --directory --tmpdir="$PWD")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
package=$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends: linux-image/ { print $2 }')
apt-get download --quiet=2 "$package"
dpkg-deb --fsys-tarfile ./*.deb | tar --extract --wildcards '*/vmlinuz-*' '*/vfio/*' '*/irqbypass.ko'

mkdir -p kernel/modules
mv boot/vmlinuz-* kernel/vmlinuz
find lib -name '*.ko' -exec mv --target-directory=kernel/modules {} +
mv kernel ..
