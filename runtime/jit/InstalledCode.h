// Code that was made at run time, from its installation until it is freed.
//
// Nothing but a candidate's slots leads to its code, not even other such code. So replacing or discarding
// code is a matter of writing those slots, and it is freed by the first full collection that finds its
// address on no stack.
//
// Code has the addresses of objects in it, and the collector leaves those objects in place. It keeps them
// alive only while it runs, so that compiling keeps no class loaded.
#pragma once

#include "runtime/jit/Compilation.h"
#include "runtime/support/FunctionRef.h"
#include "runtime/threads/Futex.h"

namespace jaot::jit {

/// Guards the candidates, the queue and the installed code. Only running threads take it.
extern constinit LeafMutex codeLock;

/// As -verbose:jit and the perf map have it.
std::string nameOf(const Compilation &compilation);

void install(Compilation &compilation);

/// A call went by way of jaotInterpretSelected to a method that has code by now. The next goes straight
/// there.
void linkDispatchSlot(Class &receiver, const Method &resolved, Method &selected);

/// The code at this address has left an instruction to the runtime.
void noteUnresolvedInstruction(uintptr_t address);

// For the collector, with the world stopped.

/// What running code depends on; in a young collection, what any code has embedded that may still be young.
void forEachObjectToPin(bool isFull, FunctionRef<void(Object &)> pin);
/// After that, for a full collection.
void forEachEmbeddedObject(FunctionRef<void(Object &)> leaveInPlace);
/// In place of that, when memory is so short that all must be free to move.
void discardIdleCodeThatEmbedsObjects();
/// After a full collection, and before classes are unloaded.
void sweepCode();

} // namespace jaot::jit
