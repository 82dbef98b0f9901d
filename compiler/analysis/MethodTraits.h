// What a glance at a method's bytecode tells the planner and the inliner.
#pragma once

#include "runtime/classfile/Opcodes.h"
#include "runtime/loader/Class.h"
#include "runtime/support/FunctionRef.h"

namespace jaot {

struct ExceptionHandler;
struct MethodProfile;

struct MethodTraits {
  unsigned size = 0;
  /// Bytes of bytecode, less the straight runs that end in a throw and so cost the usual path nothing.
  unsigned usualSize = 0;
  bool hasLoop = false;
  bool allocates = false;
  bool dispatches = false;
};

/// A native method counts as the bytecode that would give code the size of its stub.
/// With counts, code that they show to be rare is not usual either.
MethodTraits traitsOf(const Method &method, const MethodProfile *counts = nullptr);

/// Whether it calls System.gc or Runtime.gc itself.
bool callsGc(const Method &method);
/// Whether the instruction at this offset calls one of those, or a method that does.
bool asksForCollection(Method &method, uint32_t offset);

/// As the handlers of a try-with-resources do, which catch every Throwable.
bool onlyClosesAndRethrows(const Method &method, const ExceptionHandler &handler);
/// Whether the method may go on after an OutOfMemoryError at this offset.
bool catchesOutOfMemory(const Method &method, uint32_t offset);

/// What a call other than invokedynamic resolves to. Null for any other instruction.
Method *calleeOf(const Method &method, const Instruction &instruction);
/// The class that was generated for an invokedynamic, such as a lambda's. Null for any other instruction.
Class *generatedClassOf(Method &method, const Instruction &instruction);

void forEachInstruction(const Method &method, FunctionRef<void(const Instruction &)> visit);

} // namespace jaot
