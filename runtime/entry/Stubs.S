// The machine code between compiled Java and C++. The offsets are those of Registers in stack/Unwinder.h.

#define REGISTERS_SIZE 192
#define SAVED(offset) (offset - REGISTERS_SIZE)(%rbp)
#define SAVED_PC 184
#define SAVED_RSP 176
#define SAVED_RBP 168

// The state of SSE, AVX and AVX-512, in xsave's standard layout.
#define VECTOR_COMPONENTS 0xE6
#define UPPER_VECTORS 0x80
#define VECTOR_AREA_SIZE 2688
#define VECTOR_HEADER 512

.macro BEGIN name
  .section .text.\name, "ax", @progbits
  .globl \name
  .hidden \name
  .type \name, @function
  .p2align 4
\name:
  .cfi_startproc
  push %rbp
  .cfi_def_cfa_offset 16
  .cfi_offset %rbp, -16
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
.endm

.macro END name
  .cfi_endproc
  .size \name, . - \name
.endm

.macro EACH_INTEGER action
  .set offset, 64
  .irp register, rdi, rsi, rdx, rcx, r8, r9, rax, r10, r15, r14, r13, r12, rbx
    \action \register
    .set offset, offset + 8
  .endr
.endm

// Makes room for xsave or xrstor, with the zeroed header and the zero in edx that both need.
.macro PUSH_VECTOR_AREA
  sub $VECTOR_AREA_SIZE, %rsp
  and $-64, %rsp
  xor %edx, %edx
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    mov %rdx, (VECTOR_HEADER + 8 * \n)(%rsp)
  .endr
.endm

.macro SAVE_INTEGER register
  mov %\register, SAVED(offset)
.endm

.macro RESTORE_INTEGER register
  mov SAVED(offset), %\register
.endm

// Entering a monitor again, and leaving it again, are common and only touch the lock stack; see threads/Thread.h.
#define LOCK_STACK_TOP %gs:56
#define LOCK_STACK_END %gs:64

.macro TRY_REPEATED_ENTER
  push %rax
  mov LOCK_STACK_TOP, %r11
  cmp LOCK_STACK_END, %r11
  je 3f
2:
  sub $8, %r11
  mov (%r11), %rax
  and $-2, %rax
  jz 3f
  cmp %rax, %rdi
  jne 2b
  mov LOCK_STACK_TOP, %r11
  inc %rax
  mov %rax, (%r11)
  add $8, %r11
  mov %r11, LOCK_STACK_TOP
  pop %rax
  pop %rbp
  ret
3:
  pop %rax
.endm

.macro TRY_REPEATED_EXIT
  mov LOCK_STACK_TOP, %r11
  mov -8(%r11), %r11
  dec %r11
  cmp %r11, %rdi
  jne 2f
  subq $8, LOCK_STACK_TOP
  pop %rbp
  ret
2:
.endm

// Allocation for compact code: the class is in edi, and the size in rcx, which is pushed.
#define THREAD %gs:0
#define ALLOCATION_TOP 16
#define ALLOCATION_END 24
#define ARRAY_LENGTH 8
#define ARRAY_DATA 12

.macro TRY_BUMP isArray
  mov THREAD, %r11
  mov ALLOCATION_TOP(%r11), %rax
  add %rax, %rcx
  cmp ALLOCATION_END(%r11), %rcx
  ja 2f
  mov %rcx, ALLOCATION_TOP(%r11)
  mov %edi, (%rax)
  .if \isArray
    mov %esi, ARRAY_LENGTH(%rax)
  .endif
  pop %rcx
  pop %rbp
  ret
2:
  pop %rcx
.endm

.macro TRY_NEW_INSTANCE
  push %rcx
  mov %esi, %ecx
  TRY_BUMP 0
.endm

// Rounding up also makes room for the padding before 8-byte elements.
.macro TRY_NEW_ARRAY
  push %rcx
  mov %edx, %ecx
  mov %esi, %eax
  shl %cl, %rax
  lea (ARRAY_DATA + 7)(%rax), %rcx
  and $-8, %rcx
  TRY_BUMP 1
.endm

// Saves the registers, calls `bool handler(Registers &)`, and resumes where they then say. False means the caller,
// by a plain return.
.macro STUB name, handler, keeps
  BEGIN \name
  .ifc \name, jaotEnterMonitor
    TRY_REPEATED_ENTER
  .endif
  .ifc \name, jaotExitMonitor
    TRY_REPEATED_EXIT
  .endif
  .ifc \name, jaotNewInstance
    TRY_NEW_INSTANCE
  .endif
  .ifc \name, jaotNewArray
    TRY_NEW_ARRAY
  .endif
  sub $REGISTERS_SIZE, %rsp
  EACH_INTEGER SAVE_INTEGER
  mov (%rbp), %rax
  mov %rax, SAVED(SAVED_RBP)
  lea 16(%rbp), %rax
  mov %rax, SAVED(SAVED_RSP)
  mov 8(%rbp), %rax
  mov %rax, SAVED(SAVED_PC)
  .ifc \keeps, Arguments
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
      movsd %xmm\n, SAVED(8 * \n)
    .endr
  .endif
  .ifc \keeps, All
    PUSH_VECTOR_AREA
    mov $VECTOR_COMPONENTS, %eax
    xsave64 (%rsp)
  .endif

  lea SAVED(0), %rdi
  call \handler
  movzbl %al, %r11d

  .ifc \keeps, All
    xor %edx, %edx
    mov $VECTOR_COMPONENTS, %eax
    xrstor64 (%rsp)
  .endif
  .ifc \keeps, Arguments
    movsd SAVED(0), %xmm0
  .endif
  EACH_INTEGER RESTORE_INTEGER
  test %r11d, %r11d
  jnz 1f
  leave
  ret
1:
  // The stack pointer moves last, since a signal handler could overwrite what lies below it.
  lea SAVED(SAVED_RBP), %rsp
  pop %rbp
  mov 8(%rsp), %r11
  mov (%rsp), %rsp
  jmp *%r11
  END \name
.endm

#define JAOT_ENTRY(name, signature, keeps) STUB jaot##name, jaotHandle##name, keeps
#include "runtime/entry/Entries.def"

STUB jaotInterpretDirect, jaotHandleInterpretDirect, Arguments
STUB jaotInterpretSelected, jaotHandleInterpretSelected, Arguments

// (code, OutgoingArguments *, stack words, their count); see stack/CompiledCalls.cpp. An exception comes back as
// a plain return.
BEGIN jaotCallWithArguments
  mov %rdi, %r11
  mov %rsi, %rax
  test %rcx, %rcx
  jz 2f
  test $1, %cl
  jz 1f
  push $0
1:
  push -8(%rdx, %rcx, 8)
  dec %rcx
  jnz 1b
2:
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movsd (48 + 8 * \n)(%rax), %xmm\n
  .endr
  mov 0(%rax), %rdi
  mov 8(%rax), %rsi
  mov 16(%rax), %rdx
  mov 24(%rax), %rcx
  mov 32(%rax), %r8
  mov 40(%rax), %r9
  call *%r11
  leave
  ret
END jaotCallWithArguments

// Zeroes the stack below it, well within the slack under the stack limit. Changes only r11 and the flags.
BEGIN jaotWipeStack
  lea -16384(%rsp), %r11
1:
  movq $0, (%r11)
  add $8, %r11
  cmp %rsp, %r11
  jb 1b
  leave
  ret
END jaotWipeStack

// For code that does not use zmm16 to zmm31, where the C library's memmove leaves what it copied. Changes only
// those and the flags.
BEGIN jaotResetUpperVectors
  push %rax
  push %rdx
  PUSH_VECTOR_AREA
  mov $UPPER_VECTORS, %eax
  xrstor64 (%rsp)
  mov -8(%rbp), %rax
  mov -16(%rbp), %rdx
  leave
  ret
END jaotResetUpperVectors

.section .note.GNU-stack, "", @progbits
