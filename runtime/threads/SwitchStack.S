// See SwitchStack.h. Java never changes the floating-point control words, so they are not saved.
        .intel_syntax noprefix
        .text

        .globl  jaotSwitchStack
        .hidden jaotSwitchStack
        .type   jaotSwitchStack, @function
        .p2align 4
jaotSwitchStack:
        push    rbp
        push    rbx
        push    r12
        push    r13
        push    r14
        push    r15
        mov     [rdi], rsp
        mov     rsp, rsi
        pop     r15
        pop     r14
        pop     r13
        pop     r12
        pop     rbx
        pop     rbp
        ret
        .size   jaotSwitchStack, . - jaotSwitchStack

        .globl  jaotStackEntry
        .hidden jaotStackEntry
        .type   jaotStackEntry, @function
jaotStackEntry:
        .cfi_startproc
        .cfi_undefined rip
        mov     rdi, r14
        call    r15
        ud2
        .cfi_endproc
        .size   jaotStackEntry, . - jaotStackEntry

        .section .note.GNU-stack, "", @progbits
