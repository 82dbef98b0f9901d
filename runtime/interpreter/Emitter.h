// Appends ops while it plays the operand stack.
//
// Pushing a local or a constant emits nothing: the stack only remembers it, and the op that pops it reads it
// from where it is. An entry is settled, copied to its own slot, when that stops being possible: before the
// local changes, and where paths of control meet.
#pragma once

#include "runtime/interpreter/Handlers.h"

#include <optional>
#include <vector>

namespace jaot::interpreter {

class Emitter {
public:
  Emitter(uint32_t stackBase, uint32_t stackSlots) : stackBase(stackBase), stackSlots(stackSlots) {}

  /// Control arrives here from elsewhere, with this many settled slots on the stack.
  void beginBlock(uint32_t stackDepth);
  void beginInstruction(uint32_t index);
  uint32_t depth() const { return static_cast<uint32_t>(stack.size()); }
  uint32_t slotAtDepth(uint32_t stackDepth) const { return stackBase + stackDepth; }

  /// The reference lasts until the next op is emitted.
  Op &emit(Handler handler, uint32_t a = 0, uint32_t b = 0, uint32_t c = 0, size_t tableWords = 0);
  /// Emits an op that pushes a result, unless that is void.
  Op &emitResult(Type type, Handler handler, uint32_t b = 0, uint32_t c = 0, size_t tableWords = 0);

  void pushConstant(Type type, uint64_t bits);
  void pushLocal(Type type, uint32_t local);
  void storeLocal(Type type, uint32_t local);
  void incrementLocal(uint32_t local, int32_t amount);

  /// The slot that holds the entry this far below the top.
  uint32_t peek(uint32_t distance);
  uint32_t pop(Type type);
  void drop(uint32_t count) { stack.resize(stack.size() - count); }

  struct Operand {
    Source source;
    uint32_t bits;
  };
  /// For operand `c`, which may be an immediate.
  Operand popSecond(Type type);

  /// Copies the top `count` slots to below the `skipped` ones under them.
  void duplicate(uint32_t count, uint32_t skipped);
  void settleTop(uint32_t count);
  void settleAll() { settleTop(depth()); }

  std::vector<Op> ops;

private:
  struct Entry {
    enum Kind : uint8_t { Slot, Constant, UpperHalf } kind;
    uint64_t value; // The constant's bits, or the slot: a local, its own, or that of a settled entry below.
  };

  void push(Type type, Entry entry);
  bool isSettled(uint32_t position) const;
  void settle(uint32_t position);
  void settleCopiesOf(uint32_t local, uint32_t count);
  void copy(uint32_t slot, Entry entry);

  /// The width of InterpreterFrame::deadSlots.
  static constexpr uint32_t trackedSlots = 16;

  uint32_t stackBase;
  uint32_t stackSlots;
  std::vector<Entry> stack;
  uint16_t bytecodeIndex = 0;
  uint16_t deadSlots = 0;
  /// The last op, if it has a result and nothing jumps in after it.
  std::optional<size_t> producer;
};

} // namespace jaot::interpreter
