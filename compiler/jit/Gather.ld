/* The sections of lib/jaot/jit.o. Few and large ones make an executable's link quick. */
SECTIONS {
  /* Under their usual names these would lie among the runtime's, and a start would fault more pages in. What
     namespace jaot::jit does not reach is dropped. */
  .jaot.jit.text : { KEEP(*(.text._ZN4jaot3jit*)) *(.text .text.*) }
  .jaot.jit.bss : { *(.bss .bss.*) }
  .jaot.jit.rodata : { *(.rodata .rodata.*) }
  .gcc_except_table : { *(.gcc_except_table .gcc_except_table.*) }
  .data.rel.ro : { *(.data.rel.ro .data.rel.ro.*) }
  .data : { *(.data .data.*) }
  /* Run by startCompiler, and not as the program starts. */
  jaot_jit_constructors : { KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array)) }
}
