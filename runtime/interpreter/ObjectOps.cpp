// Fields, arrays, allocation, type tests, monitors and reference constants.
#include "runtime/boot/Purity.h"
#include "runtime/classfile/StackEffects.h"
#include "runtime/heap/Strings.h"
#include "runtime/interpreter/Handlers.h"
#include "runtime/interpreter/Routine.h"
#include "runtime/invoke/Sites.h"
#include "runtime/reflection/Boxes.h"
#include "runtime/support/Fatal.h"
#include "runtime/threads/Monitors.h"

namespace jaot::interpreter {
namespace {

Class &resolveClassOf(const Frame &frame, const Op &op) {
  return resolveClass(*frame.method->holder, instructionOf(frame, op).index);
}

// Fields. The offset is `c`. For a static field, `b` is a handle of its base.

template <bool IsStatic>
Object *fieldBase(Frame &frame, const Op &op) {
  return IsStatic ? heldObject(op.b) : frame.get<Object *>(op.b);
}

// On x86 every load acquires and every store releases, so only a volatile store needs more: a fence.
template <class T, bool IsStatic>
JAOT_HANDLER(getField) {
  Object *base = fieldBase<IsStatic>(*frame, *op);
  if (!IsStatic && !base) [[unlikely]]
    JAOT_CONTINUE_IN(throwNullPointer);
  frame->set(op->a, base->load<T>(op->c));
  JAOT_DISPATCH(op + 1);
}

template <class T, bool IsStatic, bool IsVolatile>
JAOT_HANDLER(putField) {
  Object *base = fieldBase<IsStatic>(*frame, *op);
  if (!IsStatic && !base) [[unlikely]]
    JAOT_CONTINUE_IN(throwNullPointer);
  base->store(op->c, narrowed<T>(frame->slots()[op->a]));
  if constexpr (IsVolatile)
    std::atomic_thread_fence(std::memory_order_seq_cst);
  JAOT_DISPATCH(op + 1);
}

template <bool IsStatic>
Handler fieldHandler(const Field &field, bool isStore) {
  return withType(field.type, [&]<class T>() -> Handler {
    if (!isStore)
      return getField<T, IsStatic>;
    return field.isVolatile() ? putField<T, IsStatic, true> : putField<T, IsStatic, false>;
  });
}

Handler linkField(Frame &frame, Op &op) {
  Instruction instruction = instructionOf(frame, op);
  Field &field = resolveField(*frame.method, instruction.index, instruction.opcode);
  op.c = field.offset;
  if (!field.isStatic())
    return op.publish(fieldHandler<false>(field, instruction.opcode == Opcode::PutField));
  checkStaticFieldIsPure(field, instruction.opcode == Opcode::PutStatic);
  op.b = holdStaticBase(field);
  return publishOnceInitialized(frame, op, *field.holder,
                                fieldHandler<true>(field, instruction.opcode == Opcode::PutStatic));
}

// Array elements. The array is `b`, and the index `c`.

bool isElement(const Array *array, jint index) {
  return array && static_cast<uint32_t>(index) < static_cast<uint32_t>(array->length);
}

template <class T>
size_t elementOffset(jint index) {
  return layout::arrayDataOffset(typeOf<T>()) +
         (size_t{static_cast<uint32_t>(index)} << sizeShiftOf(typeOf<T>()));
}

Object *elementFailure(Frame &frame, Op &op) {
  auto *array = frame.get<Array *>(op.b);
  return array ? newArrayIndexException(frame.get<jint>(op.c), array->length) : newNullPointerException();
}

template <class T>
JAOT_HANDLER(loadElement) {
  auto *array = frame->get<Array *>(op->b);
  jint index = frame->get<jint>(op->c);
  if (!isElement(array, index)) [[unlikely]]
    JAOT_CONTINUE_IN(throwing<elementFailure>);
  frame->set(op->a, array->load<T>(elementOffset<T>(index)));
  JAOT_DISPATCH(op + 1);
}

Object *arrayStoreFailure(Frame &frame, Op &op) {
  return newArrayStoreException(*frame.get<Object *>(op.a)->klass);
}

template <class T>
JAOT_HANDLER(storeElement) {
  auto *array = frame->get<Array *>(op->b);
  jint index = frame->get<jint>(op->c);
  if (!isElement(array, index)) [[unlikely]]
    JAOT_CONTINUE_IN(throwing<elementFailure>);
  T value = frame->get<T>(op->a);
  if constexpr (std::is_same_v<T, jbyte>) {
    if (array->klass->elementType == Type::Boolean)
      value &= 1;
  } else if constexpr (std::is_pointer_v<T>) {
    if (value && !value->klass->isSubtypeOf(*array->klass->component)) [[unlikely]]
      JAOT_CONTINUE_IN(throwing<arrayStoreFailure>);
  }
  array->store(elementOffset<T>(index), value);
  JAOT_DISPATCH(op + 1);
}

JAOT_HANDLER(arrayLength) {
  auto *array = frame->get<Array *>(op->b);
  if (!array) [[unlikely]]
    JAOT_CONTINUE_IN(throwNullPointer);
  frame->set(op->a, array->length);
  JAOT_DISPATCH(op + 1);
}

// Allocation. The class is `c`, and an array's length is slot `b`.

/// Null if the allocation buffer has no room.
Object *allocateInline(Class &klass, size_t size) {
  Thread &thread = Thread::current();
  if (size > static_cast<size_t>(thread.allocationEnd - thread.allocationTop)) [[unlikely]]
    return nullptr;
  auto *object = reinterpret_cast<Object *>(std::exchange(thread.allocationTop, thread.allocationTop + size));
  [[assume(object != nullptr)]];
  object->klass = &klass;
  return object;
}

void newInstanceSlowly(Frame &frame, Op &op) { frame.set(op.a, allocateInstance(metadataAt<Class>(op.c))); }

JAOT_HANDLER(newInstance) {
  Class &klass = metadataAt<Class>(op->c);
  Object *object = allocateInline(klass, klass.instanceSize);
  if (!object)
    JAOT_CONTINUE_IN(inRuntime<newInstanceSlowly>);
  frame->set(op->a, object);
  JAOT_DISPATCH(op + 1);
}

Handler linkNew(Frame &frame, Op &op) {
  Class &klass = resolveClassOf(frame, op);
  if (klass.isAbstract() || klass.isInterface())
    raise("java/lang/InstantiationError", klass.externalName());
  op.c = operandFor(klass);
  return publishOnceInitialized(frame, op, klass,
                                klass.hasFinalizer ? inRuntime<newInstanceSlowly> : newInstance);
}

void newArraySlowly(Frame &frame, Op &op) {
  frame.set(op.a, allocateArray(metadataAt<Class>(op.c), frame.get<jint>(op.b)));
}

template <class T>
JAOT_HANDLER(newArray) {
  jint length = frame->get<jint>(op->b);
  // A negative length gives a size that no buffer has.
  size_t size = (elementOffset<T>(length) + layout::objectAlignment - 1) & -layout::objectAlignment;
  auto *array = static_cast<Array *>(allocateInline(metadataAt<Class>(op->c), size));
  if (!array)
    JAOT_CONTINUE_IN(inRuntime<newArraySlowly>);
  array->length = length;
  frame->set(op->a, array);
  JAOT_DISPATCH(op + 1);
}

Handler linkNewArray(Frame &frame, Op &op) {
  Instruction instruction = instructionOf(frame, op);
  Class &klass = arrayClassOf(instruction.opcode == Opcode::NewArray
                                  ? primitiveClass(elementTypeOfNewArray(instruction.value))
                                  : resolveClassOf(frame, op));
  op.c = operandFor(klass);
  return op.publish(withType(klass.elementType, []<class T>() -> Handler { return newArray<T>; }));
}

void newMultiArray(Frame &frame, Op &op) {
  Class &klass = resolveClassOf(frame, op);
  std::vector<jint> lengths(instructionOf(frame, op).value);
  for (uint32_t dimension = 0; dimension < lengths.size(); ++dimension)
    lengths[dimension] = frame.get<jint>(op.b + dimension);
  frame.set(op.a, allocateMultiArray(klass, lengths));
}

// Type tests of slot `b` against the class `c`.

Object *castFailure(Frame &frame, Op &op) {
  return newClassCastException(*frame.get<Object *>(op.b)->klass, metadataAt<Class>(op.c));
}

JAOT_HANDLER(checkCast) {
  auto *object = frame->get<Object *>(op->b);
  if (object && !object->klass->isSubtypeOf(metadataAt<Class>(op->c))) [[unlikely]]
    JAOT_CONTINUE_IN(throwing<castFailure>);
  JAOT_DISPATCH(op + 1);
}

JAOT_HANDLER(instanceOf) {
  auto *object = frame->get<Object *>(op->b);
  frame->set<jint>(op->a, object && object->klass->isSubtypeOf(metadataAt<Class>(op->c)));
  JAOT_DISPATCH(op + 1);
}

template <Handler Test>
Handler linkTypeTest(Frame &frame, Op &op) {
  op.c = operandFor(resolveClassOf(frame, op));
  return op.publish(Test);
}

/// A test of null resolves nothing (JVMS 6.5, checkcast).
template <Handler Test>
JAOT_HANDLER(unlinkedTypeTest) {
  if (!frame->get<Object *>(op->b))
    JAOT_CONTINUE_IN(Test);
  JAOT_CONTINUE_IN(linking<linkTypeTest<Test>>);
}

void enterMonitorOf(Frame &frame, Op &op) { enterMonitor(nonNull(frame.get<Object *>(op.b))); }
void exitMonitorOf(Frame &frame, Op &op) { exitMonitor(nonNull(frame.get<Object *>(op.b))); }

Handler linkLoadableConstant(Frame &frame, Op &op) {
  Class &from = *frame.method->holder;
  const ConstantPool &pool = from.file().pool;
  Instruction instruction = instructionOf(frame, op);
  uint16_t index = instruction.index;
  ConstantTag tag = pool.tag(index);
  Type type = pushedType(instruction, pool);
  if (tag == ConstantTag::Class) {
    op.b = operandFor(*resolveClass(from, index).mirrorHandle.slot);
  } else if (tag == ConstantTag::String) {
    op.b = holdForClass(from, intern(pool.text(index)), HandleKind::Strong);
  } else if (type != Type::Reference) {
    op.setWide(unbox(*linkConstant(from, index), type).value_or(Value{}).j);
    return op.publish(loadConstant);
  } else {
    op.b = holdForClass(from, linkConstant(from, index), HandleKind::WeakInFullCollection);
  }
  return op.publish(loadHandle);
}

} // namespace

JAOT_HANDLER(loadHandle) {
  frame->set(op->a, heldObject(op->b));
  JAOT_DISPATCH(op + 1);
}

Handler objectHandler(Opcode opcode) {
  using enum Opcode;
  switch (opcode) {
  case Ldc: return linking<linkLoadableConstant>;
  case IALoad:
  case FALoad: return loadElement<jint>;
  case LALoad:
  case DALoad: return loadElement<jlong>;
  case AALoad: return loadElement<Object *>;
  case BALoad: return loadElement<jbyte>;
  case CALoad: return loadElement<jchar>;
  case SALoad: return loadElement<jshort>;
  case IAStore:
  case FAStore: return storeElement<jint>;
  case LAStore:
  case DAStore: return storeElement<jlong>;
  case AAStore: return storeElement<Object *>;
  case BAStore: return storeElement<jbyte>;
  case CAStore:
  case SAStore: return storeElement<jshort>;
  case GetStatic:
  case PutStatic:
  case GetField:
  case PutField: return linking<linkField>;
  case New: return linking<linkNew>;
  case NewArray:
  case ANewArray: return linking<linkNewArray>;
  case MultiANewArray: return inRuntime<newMultiArray>;
  case ArrayLength: return arrayLength;
  case CheckCast: return unlinkedTypeTest<checkCast>;
  case InstanceOf: return unlinkedTypeTest<instanceOf>;
  case MonitorEnter: return inRuntime<enterMonitorOf>;
  case MonitorExit: return inRuntime<exitMonitorOf>;
  default: fatal(concat("the interpreter has no handler for ", infoOf(opcode).mnemonic));
  }
}

} // namespace jaot::interpreter
