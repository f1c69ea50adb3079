#!/bin/busybox sh
# shellcheck shell=dash
# The only process of the guest in hw/tests/src/checks/guest.rs, which reads its report.
set -eu

/bin/busybox --install -s /bin
trap 'reboot -f' EXIT
mkdir -p /dev /proc /sys
mount -t devtmpfs devtmpfs /dev
mount -t proc proc /proc
mount -t sysfs sysfs /sys

function=0000:00:04.0
device=/sys/bus/pci/devices/$function

first_record() {
  sike --device "$1:$function" kat --generate --set SIKEp434 --count 1
}

{
  echo "== sysfs"
  echo 1 >$device/enable
  first_record pcie
  echo 0 >$device/enable

  echo "== vfio"
  for module in irqbypass vfio vfio_iommu_type1 vfio_virqfd vfio-pci-core vfio-pci; do
    insmod /modules/$module.ko
  done
  echo vfio-pci >$device/driver_override
  echo $function >/sys/bus/pci/drivers_probe
  first_record vfio

  echo "== link down"
  printf '\001' | dd of=$device/config bs=1 seek=64 conv=notrunc 2>/dev/null
  first_record vfio 2>&1 || true
} >/dev/ttyS1
