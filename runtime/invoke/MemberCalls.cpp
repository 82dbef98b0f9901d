// How compiled code calls a method that it knows only as a value: the target of a handle, or of reflection.
#include "runtime/loader/Class.h"

namespace jaot {

/// Jumps to the method in r10, or to what the receiver selects for it if it is virtual.
extern "C" [[gnu::naked]] void jaotInvokeMember() {
  asm(R"(
    mov %c[index](%%r10), %%eax
    cmp %[none], %%eax
    je 1f
    mov %c[holder](%%r10), %%r11d
    cmpb %[interface], %c[kind](%%r11)
    je jaotInvokeInterface
    mov (%%rdi), %%r11d
    mov %c[vtable](%%r11, %%rax, 4), %%eax
    jmp *%%rax
  1:
    mov %c[code](%%r10), %%eax
    jmp *%%rax
  )"
      :
      : [index] "i"(offsetof(Method, dispatchIndex)), [none] "i"(static_cast<jint>(Method::noDispatchIndex)),
        [holder] "i"(offsetof(Method, holder)), [interface] "i"(ClassKind::Interface),
        [kind] "i"(offsetof(Class, kind)), [vtable] "i"(sizeof(Class)), [code] "i"(offsetof(Method, code)));
}

} // namespace jaot
