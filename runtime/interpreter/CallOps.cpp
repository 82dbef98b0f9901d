// The five invoke instructions, and the signature-polymorphic methods that method handles are built on.
#include "runtime/classfile/Descriptors.h"
#include "runtime/interpreter/Handlers.h"
#include "runtime/interpreter/Routine.h"
#include "runtime/invoke/MemberNames.h"
#include "runtime/invoke/Sites.h"

#include <algorithm>

namespace jaot::interpreter {
namespace {

Object *operandAt(Frame &frame, Op &op, uint32_t index) {
  return frame.get<Object *>(CallTable::of(op).operands()[index]);
}

void copyArguments(Value *arguments, Frame &frame, Op &op, size_t count) {
  const uint32_t *operands = CallTable::of(op).operands();
  for (size_t index = 0; index < count; ++index)
    arguments[index] = frame.slots()[operands[index]];
}

[[gnu::noinline]] Value callWithArray(Frame &frame, Op &op, Method &method) {
  uint32_t size = roundUpToPair(method.argumentSlots);
  auto *arguments = JAOT_STACK_ROOM(Value, size * sizeof(Value));
  if (size != method.argumentSlots)
    arguments[size - 1] = {};
  copyArguments(arguments, frame, op, method.argumentSlots);
  return invokeLeavingPending(method, arguments);
}

/// Whether each argument takes one slot and one of the first integer registers, and the result is no float.
bool fitsIntegerRegisters(std::string_view descriptor, uint32_t argumentSlots) {
  auto isFloating = [](std::string_view type) { return type == "F" || type == "D"; };
  return argumentSlots <= CallTable::minimumOperands && !isFloating(resultOf(descriptor)) &&
         std::ranges::none_of(parametersOf(descriptor),
                              [&](std::string_view type) { return isFloating(type) || type == "J"; });
}

/// For a method that is compiled, native or not yet translated, and for a stack near its limit.
Value callOut(Frame &frame, Op &op, Method &method) {
  CallTable &table = CallTable::of(op);
  if (!table.fitsIntegerRegisters || !runsCompiled(method))
    return callWithArray(frame, op, method);
  // The callee ignores the registers that it has no parameter for.
  auto *code = std::bit_cast<jlong (*)(jlong, jlong, jlong, jlong)>(uintptr_t{method.code});
  auto operand = [&](size_t index) { return frame.get<jlong>(table.operands()[index]); };
  return {.j = code(operand(0), operand(1), operand(2), operand(3))};
}

/// The callee's frame is part of this function's own. A handler cannot hold it, as it could then make no tail
/// call.
[[gnu::noinline]] JAOT_SAVES_NOTHING Value runInNewFrame(Frame &frame, Op &op, Routine &routine,
                                                         Thread &thread) {
  auto *callee = JAOT_STACK_ROOM(Frame, routine.frameSize);
  copyArguments(callee->slots(), frame, op, routine.argumentSlots);
  pushFrame(*callee, thread, routine);
  return routine.start->handler(callee, routine.start);
}

/// Select, a `Method *(Frame &, Op &)`, gives the method to run, or null with an exception pending.
template <auto Select>
JAOT_HANDLER(call) {
  frame->moveTo(*op);
  Method *method = Select(*frame, *op);
  if (!method) [[unlikely]]
    JAOT_CONTINUE_IN(unwind);

  Routine *routine = peekRoutine(*method);
  Thread &thread = Thread::current();
  Value result;
  if (routine && hasRoomFor(*routine, thread)) [[likely]]
    result = runInNewFrame(*frame, *op, *routine, thread);
  else
    result = callOut(*frame, *op, *method);

  if (Thread::current().pendingException) [[unlikely]]
    JAOT_CONTINUE_IN(unwind);
  frame->slots()[op->a] = result;
  JAOT_DISPATCH(op->plusBytes(op->c));
}

[[gnu::noinline]] Method *failOnNullReceiver() {
  attempt(raiseNullPointer);
  return nullptr;
}

[[gnu::noinline]] Method *selectSlowly(Class &receiver, Method &resolved) {
  Method *selected = nullptr;
  attempt([&] { selected = &selectMethod(receiver, resolved); });
  return selected;
}

[[gnu::noinline]] Method *failOnStranger(Class &receiver, Class &interface) {
  attempt([&] { raiseDoesNotImplement(receiver, interface); });
  return nullptr;
}

Method *selectSpecial(Object *receiver, Method &resolved) {
  return receiver ? &resolved : failOnNullReceiver();
}

Method *selectFromVtable(Object *receiver, Method &resolved) {
  if (!receiver) [[unlikely]]
    return failOnNullReceiver();
  Method *selected = receiver->klass->vtable[resolved.dispatchIndex];
  return selected ? selected : selectSlowly(*receiver->klass, resolved);
}

Method *selectFromInterfaceTable(Object *receiver, Method &resolved) {
  if (!receiver) [[unlikely]]
    return failOnNullReceiver();
  const InterfaceEntry &entry = receiver->klass->interfaceEntry(*resolved.holder);
  if (entry.interface != resolved.holder) [[unlikely]]
    return failOnStranger(*receiver->klass, *resolved.holder);
  Method *selected = entry.method(resolved.dispatchIndex);
  return selected ? selected : selectSlowly(*receiver->klass, resolved);
}

Method *selectAny(Object *receiver, Method &resolved) {
  if (resolved.dispatchIndex == Method::noDispatchIndex)
    return selectSpecial(receiver, resolved);
  return resolved.holder->isInterface() ? selectFromInterfaceTable(receiver, resolved)
                                        : selectFromVtable(receiver, resolved);
}

// The resolved method is `b`.

Method *staticTarget(Frame &, Op &op) { return &metadataAt<Method>(op.b); }

template <auto Select>
Method *instanceTarget(Frame &frame, Op &op) {
  return Select(operandAt(frame, op, 0), metadataAt<Method>(op.b));
}

/// The linkage is the interface that the instruction names, which the receiver must implement too.
Method *checkedInterfaceTarget(Frame &frame, Op &op) {
  Object *receiver = operandAt(frame, op, 0);
  Class &interface = metadataAt<Class>(CallTable::of(op).linkage);
  if (receiver && receiver->klass->interfaceEntry(interface).interface != &interface) [[unlikely]]
    return failOnStranger(*receiver->klass, interface);
  return selectAny(receiver, metadataAt<Method>(op.b));
}

/// The linkage is a handle of the appendix.
Method *targetWithAppendix(Frame &frame, Op &op) {
  CallTable &table = CallTable::of(op);
  frame.set(table.operands()[table.operandCount], heldObject(table.linkage));
  return staticTarget(frame, op);
}

/// The call of a MethodHandle's or a VarHandle's method, once linked to a static invoker.
template <auto Target>
Method *targetOfHandle(Frame &frame, Op &op) {
  return operandAt(frame, op, 0) ? Target(frame, op) : failOnNullReceiver();
}

Method *invokeBasicTarget(Frame &frame, Op &op) { return &entryOfHandle(*operandAt(frame, op, 0)); }

Method *selectStatic(Object *, Method &resolved) { return &resolved; }

/// A handle can refer to invokeBasic or a linkTo method itself. That then works on the operands that are
/// left.
[[gnu::noinline]] Method *followPrimitives(Frame &frame, Op &op, Method *target) {
  uint32_t count = CallTable::of(op).operandCount - 1;
  for (; target && target->isSignaturePolymorphic; --count) {
    if (target->name == "invokeBasic")
      return invokeBasicTarget(frame, op);
    auto *select = target->name == "linkToStatic"    ? selectStatic
                   : target->name == "linkToSpecial" ? selectSpecial
                                                     : selectAny;
    target = select(operandAt(frame, op, 0), *memberOf<Method>(*operandAt(frame, op, count - 1)));
  }
  return target;
}

/// The last operand of a linkTo method names the target, which takes the others.
template <auto Select>
Method *linkToTarget(Frame &frame, Op &op) {
  Object &name = *operandAt(frame, op, CallTable::of(op).operandCount - 1);
  Method *target = Select(operandAt(frame, op, 0), *memberOf<Method>(name));
  return target && target->isSignaturePolymorphic ? followPrimitives(frame, op, target) : target;
}

/// Null for the public signature-polymorphic methods, which the JDK links.
Handler handlePrimitiveHandler(const Method &method) {
  if (method.name == "invokeBasic")
    return call<targetOfHandle<invokeBasicTarget>>;
  if (method.name == "linkToStatic")
    return call<linkToTarget<selectStatic>>;
  if (method.name == "linkToSpecial")
    return call<linkToTarget<selectSpecial>>;
  if (method.name == "linkToVirtual" || method.name == "linkToInterface")
    return call<linkToTarget<selectAny>>;
  if (method.name == "linkToNative")
    raise("java/lang/InternalError",
          "MethodHandle.linkToNative is not supported: foreign calls go through libffi");
  return nullptr;
}

Handler linkSite(Frame &frame, Op &op, bool hasReceiver) {
  LinkedCall linked = linkCall(*frame.method, op.bytecodeIndex);
  op.b = operandFor(*linked.target);
  CallTable::of(op).fitsIntegerRegisters =
      fitsIntegerRegisters(linked.target->descriptor, linked.target->argumentSlots);
  Handler handler = hasReceiver ? call<targetOfHandle<staticTarget>> : call<staticTarget>;
  if (linked.appendix) {
    if (uint32_t &linkage = CallTable::of(op).linkage; !linkage)
      linkage = holdForClass(*frame.method->holder, linked.appendix, HandleKind::WeakInFullCollection);
    op.deadSlots = 0; // The appendix passes through one of them.
    handler = hasReceiver ? call<targetOfHandle<targetWithAppendix>> : call<targetWithAppendix>;
  }
  return publishOnceInitialized(frame, op, *linked.target->holder, handler);
}

Handler linkInvoke(Frame &frame, Op &op) {
  Instruction instruction = instructionOf(frame, op);
  if (instruction.opcode == Opcode::InvokeDynamic)
    return linkSite(frame, op, false);

  Class &from = *frame.method->holder;
  Method &method = resolveMethod(from, instruction.index, instruction.opcode);
  if (method.isSignaturePolymorphic) {
    Handler primitive = handlePrimitiveHandler(method);
    if (!primitive)
      return linkSite(frame, op, true);
    CallTable &table = CallTable::of(op);
    table.fitsIntegerRegisters =
        fitsIntegerRegisters(from.file().pool.member(instruction.index).descriptor, table.operandCount);
    return op.publish(primitive);
  }

  op.b = operandFor(method);
  CallTable::of(op).fitsIntegerRegisters = fitsIntegerRegisters(method.descriptor, method.argumentSlots);
  if (instruction.opcode == Opcode::InvokeInterface) {
    Class &named = resolveClass(from, from.file().pool.member(instruction.index).owner);
    CallTable::of(op).linkage = operandFor(named);
    bool isDeclaredThere = method.holder == &named && !method.isPrivate();
    return op.publish(isDeclaredThere ? call<instanceTarget<selectFromInterfaceTable>>
                                      : call<checkedInterfaceTarget>);
  }
  if (instruction.opcode == Opcode::InvokeVirtual && !method.isPrivate() && !method.isFinal() &&
      !method.holder->isFinal())
    return op.publish(method.holder->isInterface() ? call<instanceTarget<selectFromInterfaceTable>>
                                                   : call<instanceTarget<selectFromVtable>>);

  Handler intrinsic = intrinsicHandler(method);
  if (method.isStatic())
    return publishOnceInitialized(frame, op, *method.holder, intrinsic ? intrinsic : call<staticTarget>);
  return op.publish(intrinsic ? intrinsic : call<instanceTarget<selectSpecial>>);
}

} // namespace

Handler callHandler() { return linking<linkInvoke>; }

} // namespace jaot::interpreter
