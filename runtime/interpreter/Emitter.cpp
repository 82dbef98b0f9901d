#include "runtime/interpreter/Emitter.h"

#include <algorithm>

namespace jaot::interpreter {
namespace {

/// The inverse of secondOperand.
std::optional<uint32_t> immediateFor(Type type, uint64_t bits) {
  auto low = static_cast<uint32_t>(bits);
  if (type == Type::Double)
    return low == 0 ? std::optional(static_cast<uint32_t>(bits >> 32)) : std::nullopt;
  if (type == Type::Long && static_cast<jlong>(bits) != static_cast<jint>(low))
    return std::nullopt;
  return low;
}

} // namespace

void Emitter::beginBlock(uint32_t stackDepth) {
  stack.clear();
  while (depth() < stackDepth)
    stack.push_back({Entry::Slot, slotAtDepth(depth())});
  producer.reset();
}

void Emitter::beginInstruction(uint32_t index) {
  bytecodeIndex = static_cast<uint16_t>(index);
  deadSlots = static_cast<uint16_t>((1U << std::min(stackSlots, trackedSlots)) - 1);
  for (uint32_t position = 0; position < std::min(depth(), trackedSlots); ++position)
    if (isSettled(position))
      deadSlots &= ~(1U << position);
}

Op &Emitter::emit(Handler handler, uint32_t a, uint32_t b, uint32_t c, size_t tableWords) {
  producer.reset();
  size_t index = ops.size();
  ops.push_back({handler, a, bytecodeIndex, deadSlots, b, c});
  if (tableWords)
    ops.resize(ops.size() + (tableWords * sizeof(uint32_t) + sizeof(Op) - 1) / sizeof(Op));
  return ops[index];
}

Op &Emitter::emitResult(Type type, Handler handler, uint32_t b, uint32_t c, size_t tableWords) {
  size_t index = ops.size();
  Op &op = emit(handler, slotAtDepth(depth()), b, c, tableWords);
  if (type != Type::Void) {
    push(type, {Entry::Slot, op.a});
    producer = index;
  }
  return op;
}

void Emitter::push(Type type, Entry entry) {
  stack.push_back(entry);
  if (slotCountOf(type) == 2)
    stack.push_back({Entry::UpperHalf, 0});
}

void Emitter::pushConstant(Type type, uint64_t bits) { push(type, {Entry::Constant, bits}); }

void Emitter::pushLocal(Type type, uint32_t local) { push(type, {Entry::Slot, local}); }

void Emitter::storeLocal(Type type, uint32_t local) {
  uint32_t position = depth() - slotCountOf(type);
  Entry entry = stack[position];
  bool isOwn = isSettled(position);
  drop(slotCountOf(type));
  settleCopiesOf(local, slotCountOf(type));
  if (isOwn && producer && ops[*producer].a == entry.value)
    ops[*std::exchange(producer, std::nullopt)].a = local;
  else
    copy(local, entry);
}

void Emitter::incrementLocal(uint32_t local, int32_t amount) {
  settleCopiesOf(local, 1);
  emit(arithmeticHandler(Opcode::IAdd, Source::Immediate), local, local, static_cast<uint32_t>(amount));
}

uint32_t Emitter::peek(uint32_t distance) {
  uint32_t position = depth() - 1 - distance;
  if (stack[position].kind == Entry::UpperHalf)
    --position;
  if (stack[position].kind == Entry::Constant)
    settle(position);
  return static_cast<uint32_t>(stack[position].value);
}

uint32_t Emitter::pop(Type type) {
  uint32_t slot = peek(slotCountOf(type) - 1);
  drop(slotCountOf(type));
  return slot;
}

Emitter::Operand Emitter::popSecond(Type type) {
  Entry entry = stack[depth() - slotCountOf(type)];
  if (entry.kind == Entry::Constant)
    if (std::optional<uint32_t> immediate = immediateFor(type, entry.value)) {
      drop(slotCountOf(type));
      return {Source::Immediate, *immediate};
    }
  return {Source::Slot, pop(type)};
}

void Emitter::duplicate(uint32_t count, uint32_t skipped) {
  if (skipped == 0) {
    for (uint32_t copied = 0; copied < count; ++copied)
      stack.push_back(Entry(stack[depth() - count]));
    return;
  }
  // An entry may not refer to a slot above its own, so these forms really move the values.
  settleTop(count + skipped);
  uint32_t bottom = depth() - count - skipped;
  uint32_t top = depth();
  for (uint32_t from = top; from-- > bottom;)
    emit(move, slotAtDepth(from + count), slotAtDepth(from));
  for (uint32_t index = 0; index < count; ++index)
    emit(move, slotAtDepth(bottom + index), slotAtDepth(top + index));
  stack.resize(bottom);
  while (depth() < top + count)
    stack.push_back({Entry::Slot, slotAtDepth(depth())});
}

bool Emitter::isSettled(uint32_t position) const {
  return stack[position].kind == Entry::Slot && stack[position].value == slotAtDepth(position);
}

void Emitter::settle(uint32_t position) {
  if (stack[position].kind == Entry::UpperHalf || isSettled(position))
    return;
  copy(slotAtDepth(position), stack[position]);
  stack[position] = {Entry::Slot, slotAtDepth(position)};
  if (position < trackedSlots)
    deadSlots &= ~(1U << position);
}

void Emitter::settleTop(uint32_t count) {
  for (uint32_t position = depth() - count; position < depth(); ++position)
    settle(position);
}

void Emitter::settleCopiesOf(uint32_t local, uint32_t count) {
  for (uint32_t position = 0; position < depth(); ++position)
    if (stack[position].kind == Entry::Slot && stack[position].value - local < count)
      settle(position);
}

void Emitter::copy(uint32_t slot, Entry entry) {
  if (entry.kind == Entry::Constant)
    emit(loadConstant, slot).setWide(entry.value);
  else
    emit(move, slot, static_cast<uint32_t>(entry.value));
}

} // namespace jaot::interpreter
