// Translated methods, and what else the interpreter keeps for a class. None of it outlives the process.
#pragma once

#include "runtime/boot/Options.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/interpreter/Op.h"
#include "runtime/jit/Candidate.h"
#include "runtime/profile/Counters.h"
#include "runtime/profile/ProfileFormat.h"
#include "runtime/stack/CompiledCalls.h"

#include <forward_list>
#include <memory>
#include <vector>

namespace jaot::interpreter {

/// A bytecode index that control can reach other than from the instruction before it.
struct Label {
  uint32_t bytecodeIndex;
  Op *op = nullptr; // Null until it is translated; accessed atomically.
};

/// What the interpreter has seen a method do.
struct Observations {
  uint64_t calls;
  EdgeCounts edges;
  std::vector<ReceiverCounter> receivers;
};

/// A method's ops. Exception handlers and the code after a jsr are translated when control first gets there.
struct Routine {
  Op *start = nullptr;
  uint32_t frameSize = 0; // In bytes.
  uint32_t argumentSlots = 0;
  uint32_t stackBase = 0; // The first slot of the operand stack.
  /// The object that a synchronized method locks, or the mirror that keeps a running method's class from
  /// unloading, lies in the slot below stackBase.
  bool hasOwnerSlot = false;
  bool isSynchronized = false;

  // Threads race on these, as a lost count does no harm.
  uint64_t calls = 0;
  uint64_t backEdges = 0;

  Method *method = nullptr;
  const Code *code = nullptr;
  std::span<const ExceptionHandler> handlers;
  std::vector<Label> labels; // In bytecode order.
  std::vector<std::vector<Op>> fragments;

  // These are empty unless jit::isWatching.
  std::unique_ptr<jit::Candidate> candidate;
  std::vector<std::unique_ptr<jit::Candidate>> loops; // In the order of their headers.
  std::vector<const Op *> edgeCounters;
  std::forward_list<ReceiverCounter> receiverCounters;

  /// No other thread may be translating it.
  Observations observations() const;
  uint32_t ownerSlot() const { return stackBase - 1; }
  /// The index in `labels` of the first one at or after this bytecode index.
  size_t labelFrom(uint32_t bytecodeIndex) const;
  /// The op at a label, which is reached with this many slots on the operand stack. May be a safepoint.
  Op *opAt(uint32_t bytecodeIndex, uint32_t stackDepth);
};

inline CodeAddress addressOfStub(void (&stub)()) {
  return static_cast<CodeAddress>(reinterpret_cast<uintptr_t>(&stub));
}

/// Whether the method has machine code, from the executable or from later.
inline bool runsCompiled(const Method &method) {
  return method.code != addressOfStub(jaotInterpretDirect) && !vmOptions().isBuildTime;
}

/// Makes calls of a method that has been interpreted go to this code, or with zero to the interpreter again.
void setMachineCode(Method &method, CodeAddress code);

/// Null unless the method has been interpreted before, and still is.
inline Routine *peekRoutine(const Method &method) {
  return method.isNative() ? nullptr
                           : static_cast<Routine *>(method.nativeCode.load(std::memory_order_acquire));
}

/// Links the method's class if need be.
Routine &routineOf(Method &method);
/// A routine that takes one instruction's operands as its arguments, does it, and returns its result.
Routine &routineOfInstruction(Method &method, uint32_t bytecodeIndex);

/// Whether the method has ever been interpreted. May be a safepoint, as may observationsOf.
bool hasRun(const Method &method);
/// Empty if it has not.
std::optional<Observations> observationsOf(const Method &method);

// With the world stopped.
void forEachRoutine(FunctionRef<void(Routine &)> visit);
/// Before classes are unloaded.
void forgetDeadReceivers();

/// These give the slot of a handle that lasts as long as the class, as an operand.
uint32_t holdForClass(Class &klass, Object *object, HandleKind kind);
uint32_t holdStaticBase(const Field &field);

inline Object *heldObject(uint32_t operand) { return metadataAt<Ref>(operand).get(); }

/// False also when a safepoint is pending.
[[gnu::always_inline]] inline bool hasRoomFor(const Routine &routine, const Thread &thread) {
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - routine.frameSize >
         thread.stackLimit.load(std::memory_order_relaxed);
}

/// The stack moves by two slots at a time, and a word that nobody writes would keep what an earlier call
/// left.
constexpr uint32_t roundUpToPair(uint32_t slots) { return (slots + 1) & ~1U; }

/// Room that lasts to the end of the block. Plain alloca would add two such words.
#define JAOT_STACK_ROOM(Type, size) static_cast<Type *>(__builtin_alloca_with_align(size, 64))

/// Makes a frame of routine.frameSize bytes of the stack, which already hold the arguments.
inline void pushFrame(Frame &frame, Thread &thread, Routine &routine) {
  frame = {{thread.interpreterFrames, routine.method, 0, 0}, 0, &routine};
  thread.interpreterFrames = &frame;
  ++routine.calls;
  // Volatile, since a call of memset is slow for so few words.
  volatile Value *slots = frame.slots();
  for (size_t slot = routine.argumentSlots, end = routine.stackBase; slot < end; ++slot)
    slots[slot].j = 0;
}

} // namespace jaot::interpreter
