// The runtime's functions that compiled code calls with no stub, since they neither throw nor stop.
#include "runtime/heap/Heap.h"
#include "runtime/loader/Class.h"
#include "runtime/stack/CompiledCalls.h"

namespace jaot {

extern "C" {

jint jaotIsSecondarySubtype(Compact<Class> klass, Compact<Class> other) {
  return klass->isSecondarySubtypeOf(*other);
}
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

} // extern "C"

} // namespace jaot
