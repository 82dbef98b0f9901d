// The border between C++ and compiled Java code.
//
// Compiled methods follow the System V convention, with references as full pointers and narrow integers
// extended to 32 bits. A call through a code slot also passes a Method in r10, for the case that the slot
// leads to one of the two interpreter stubs.
#pragma once

#include "runtime/support/Types.h"

#include <string_view>

namespace jaot {

struct Method;

/// Calls a compiled method's code, or a JDK native's entry, with arguments of the method's shape. An
/// exception is left in Thread::pendingException, not thrown.
Value callMachineCode(const void *code, const Method &method, const Value *arguments) noexcept;
/// The same for any C function, given its Method::shape.
Value callMachineCode(const void *code, std::string_view shape, const Value *arguments) noexcept;

extern "C" {
/// For Method::code: interprets the method in r10.
void jaotInterpretDirect();
/// For dispatch tables: selects from the resolved method in r10 by the receiver, and interprets that or
/// throws.
void jaotInterpretSelected();
}

} // namespace jaot
