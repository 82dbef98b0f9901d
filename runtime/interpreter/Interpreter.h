// Running Java from C++, on whichever engine has the method.
#pragma once

#include "runtime/loader/Class.h"

namespace jaot {

struct InterpreterFrame;

/// Runs exactly this method: no selection, and no initialization of its class. Throws JavaException.
Value invoke(Method &method, const Value *arguments);

/// The same, but an exception is left in Thread::pendingException.
Value invokeLeavingPending(Method &method, const Value *arguments) noexcept;

// For compiled code. These leave an exception in Thread::pendingException.

/// Runs a method that is not compiled; it may be native.
Value interpret(Method &method, const Value *arguments) noexcept;
/// Does one instruction that the compiler could not resolve, given the slots that it pops: ldc, a field
/// access, any invoke, new, anewarray, multianewarray, checkcast (which returns its operand) or instanceof.
/// The compiled method's own frame is the caller, so no frame is added.
Value executeInstruction(Method &method, uint32_t bytecodeIndex, const Value *operands,
                         uintptr_t returnAddress) noexcept;

/// For the collector, before it scans a stopped stack: clears the operand slots that only hold leftovers.
void clearDeadSlots(InterpreterFrame *innermost);

/// Frees Class::interpreterCache.
void releaseInterpreterCache(Class &klass);
/// The interpreter's part of -Xstats: each method that it ran, busiest first.
void printInterpreterStatistics();

} // namespace jaot
