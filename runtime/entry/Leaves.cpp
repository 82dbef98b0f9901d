// The runtime's functions that compiled code calls with no stub, since they neither throw nor stop.
#include "jni/NativeCalls.h"
#include "runtime/heap/Heap.h"
#include "runtime/loader/Resolution.h"
#include "runtime/stack/CompiledCalls.h"
#include "runtime/support/Remainder.h"

namespace jaot {

extern "C" {

jint jaotIsSecondarySubtype(Compact<Class> klass, Compact<Class> other) {
  return klass->isSecondarySubtypeOf(*other);
}
/// A catch type that is still not loaded has no instances.
jint jaotIsCaughtBy(Object *throwable, Compact<Class> holder, uint32_t catchType) {
  Class *caught = peekResolvedClass(*holder, static_cast<uint16_t>(catchType));
  return caught && throwable->klass->isSubtypeOf(*caught);
}
jdouble jaotRemainder(jdouble dividend, jdouble divisor) { return floatingRemainder(dividend, divisor); }
void jaotCopyReferences(Ref *target, const Ref *source, size_t count) {
  copyReferences(target, source, count);
}

/// An interface call of the method in r10, for call sites where size counts for more than speed. It does what
/// Class::interfaceEntry does, and jumps.
[[gnu::naked]] void jaotInvokeInterface() {
  asm(R"(
    push %%rcx
    mov (%%rdi), %%r11d
    mov %c[holder](%%r10), %%eax
    imul %c[multiplier](%%r11), %%eax
    mov %c[shift](%%r11), %%ecx
    shr %%cl, %%eax
    pop %%rcx
    mov %c[table](%%r11), %%r11d
    mov (%%r11, %%rax, 8), %%r11
    cmp %c[holder](%%r10), %%r11d
    jne jaotInterpretSelected
    shr $32, %%r11
    mov %c[index](%%r10), %%eax
    mov (%%r11, %%rax, 4), %%eax
    jmp *%%rax
  )"
      :
      : [holder] "i"(offsetof(Method, holder)), [index] "i"(offsetof(Method, dispatchIndex)),
        [multiplier] "i"(offsetof(Class, interfaceMultiplier)), [shift] "i"(offsetof(Class, interfaceShift)),
        [table] "i"(offsetof(Class, interfaceTable)));
}

Object *jaotFinishJniCall(void *result) { return finishJniCall(result); }
void jaotOnReturnFromSafe() { onReturnFromSafe(); }

/// Calls the C function in r10 with the thread safe, as threads/Thread.h describes. The return address waits
/// in the anchor, which leaves any arguments on the stack where the function expects them.
[[gnu::naked]] void jaotCallForeign() {
  asm(R"(
    pop %%rax
    mov %%rax, %%gs:%c[pc]
    mov %%rbp, %%gs:%c[frame]
    mov %%rsp, %%gs:%c[stack]
    mov %%rbx, %%gs:%c[saved]
    mov %%r12, %%gs:%c[saved] + 8
    mov %%r13, %%gs:%c[saved] + 16
    mov %%r14, %%gs:%c[saved] + 24
    mov %%r15, %%gs:%c[saved] + 32
    movl %[safe], %%gs:%c[state]
    call *%%r10
    movl %[running], %%gs:%c[state]
    pushq %%gs:%c[pc]
    cmp %%gs:%c[limit], %%rsp
    jbe 1f
    ret
  1:
    push %%rax
    sub $16, %%rsp
    movsd %%xmm0, (%%rsp)
    call jaotOnReturnFromSafe
    movsd (%%rsp), %%xmm0
    add $16, %%rsp
    pop %%rax
    ret
  )"
      :
      : [pc] "i"(offsetof(Thread, anchor.programCounter)), [frame] "i"(offsetof(Thread, anchor.framePointer)),
        [stack] "i"(offsetof(Thread, anchor.stackPointer)), [saved] "i"(offsetof(Thread, anchor.calleeSaved)),
        [state] "i"(offsetof(Thread, state)), [limit] "i"(offsetof(Thread, stackLimit)),
        [safe] "i"(ThreadState::Safe), [running] "i"(ThreadState::Running));
}

} // extern "C"

} // namespace jaot
