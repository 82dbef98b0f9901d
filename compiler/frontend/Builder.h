// An IRBuilder that speaks of fields, elements, checks and calls that throw.
#pragma once

#include "compiler/frontend/Unit.h"

#include <llvm/IR/IRBuilder.h>

namespace jaot::ir {

/// The weight of the usual side of a branch, against 1 for the side that Java rarely takes.
constexpr uint32_t usualWeight = 1U << 12;

class Builder : public IRBuilder<> {
public:
  explicit Builder(Unit &unit) : IRBuilder<>(unit.context), unit(unit) {}
  virtual ~Builder() = default;

  Unit &unit;

  /// A call, or an invoke if the callee may throw and there is a landing pad here.
  CallBase *call(FunctionCallee callee, ArrayRef<Value *> arguments = {});
  CallBase *call(Marker marker, ArrayRef<Value *> arguments) { return call(unit.marker(marker), arguments); }
  CallBase *call(Entry entry, ArrayRef<Value *> arguments = {}) { return call(unit.entry(entry), arguments); }

  /// Calls a code slot or a stub with one more value in r10: the Method, as stack/CompiledCalls.h has it.
  Value *callWithR10(Value *code, Value *r10, llvm::Type *resultType, ArrayRef<Value *> arguments);

  BasicBlock *newBlock();
  /// Goes on in a new block, unless the condition sends it to `rare`.
  void leaveRarelyIf(Value *condition, BasicBlock *rare);
  /// Runs `action` if the condition holds, which it rarely does.
  void rarely(Value *condition, function_ref<void()> action);
  void throwIf(Value *condition, Entry thrower, ArrayRef<Value *> arguments = {});
  void checkNotNull(Value *reference);

  Value *offsetBy(Value *pointer, int64_t offset) { return CreateInBoundsPtrAdd(pointer, getInt64(offset)); }
  /// The index is known to be in bounds.
  Value *elementAddress(Value *array, Value *index, Type element);

  /// From and to the storage type.
  Value *widen(Value *stored, Type type);
  Value *narrow(Value *value, Type type);

  Value *load(Value *address, Type type, MDNode *tag, AtomicOrdering order = AtomicOrdering::NotAtomic);
  void store(Value *value, Value *address, Type type, MDNode *tag,
             AtomicOrdering order = AtomicOrdering::NotAtomic);
  Value *loadField(Value *base, Field &field);
  void storeField(Value *base, Field &field, Value *value);

  Value *newInstance(Class &klass);
  /// The length is known not to be negative.
  Value *newArray(Class &arrayClass, Value *length);

  /// The place at an offset from a class, method or table, given as a pointer or an i32 address.
  Value *metadataField(Value *address, int64_t offset);
  /// Reads a word of metadata that never changes.
  Value *loadMetadata(Value *address, int64_t offset);
  Value *isObjectArrayClass(Value *klass);
  Value *isInitialized(Value *klass);
  Value *threadField(size_t offset);
  /// A buffer in the function's frame.
  AllocaInst *frameSlots(llvm::Type *type, unsigned count = 1);
  /// Stores values as the JVM slots that C++ takes, and gives the first one's address.
  Value *spillSlots(ArrayRef<Value *> values);
  /// From the bits of a jaot::Value.
  Value *fromSlot(Value *bits, llvm::Type *type);

protected:
  /// Where an exception from the current block goes, or null if it leaves the function. The edge will be
  /// made.
  virtual BasicBlock *addUnwindEdge() { return nullptr; }
};

} // namespace jaot::ir
