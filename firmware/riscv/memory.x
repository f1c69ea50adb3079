/* As hw/rtl/riscv/shared_memory.sv has it. The firmware has no static variables. */
MEMORY {
  ROM : ORIGIN = 0, LENGTH = 192K
  RAM : ORIGIN = 0x40000, LENGTH = 8K
}
stack_top = ORIGIN(RAM) + LENGTH(RAM);

SECTIONS {
  .text : { KEEP(*(.start)) *(.text .text.* .rodata .rodata.* .srodata .srodata.*) } > ROM
  .data (NOLOAD) : { *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.*) } > RAM
  /DISCARD/ : { *(.eh_frame) }
}
ASSERT(SIZEOF(.data) == 0, "nothing initialises static variables");
