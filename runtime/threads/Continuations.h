// jdk.internal.vm.Continuation: each one runs on a stack of its own, and to yield is to switch stacks.
#pragma once

#include "runtime/heap/Object.h"

namespace jaot {

struct ContinuationStack;

/// The values that Continuation.pinnedReason takes.
enum class PinReason : jint { None = 0, CriticalSection = 2, NativeFrame = 3, Monitor = 4 };

/// Starts or resumes it, and returns when it yields or ends. Throws what it threw.
void runContinuation(Object &continuation, bool isVirtualThread);
/// Why the innermost continuation cannot yield.
PinReason pinReason();
/// The innermost continuation is not pinned.
void yieldContinuation();

/// Null before its first run and after its last.
ContinuationStack *stackOf(Object &continuation);

} // namespace jaot
