/* The sections of lib/jaot/jit.o. Few and large ones make an executable's link quick. */
SECTIONS {
  .text : { *(.text .text.*) }
  /* Under its usual name the linker would shuffle LLVM's strings among the runtime's, and a start would fault
     them all in. */
  .jaot.jit.rodata : { *(.rodata .rodata.*) }
  .gcc_except_table : { *(.gcc_except_table .gcc_except_table.*) }
  .data.rel.ro : { *(.data.rel.ro .data.rel.ro.*) }
  .data : { *(.data .data.*) }
  .bss : { *(.bss .bss.*) }
  /* Run by startCompiler, and not as the program starts. */
  jaot_jit_constructors : { KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array)) }
}
