/* QEMU's Cortex-M33 board starts in the secure state, so these are the secure aliases. */
MEMORY
{
  FLASH : ORIGIN = 0x10000000, LENGTH = 4096K
  RAM   : ORIGIN = 0x38000000, LENGTH = 128K
}
