// Constants, fields, arrays, allocation and type tests.
#include "compiler/analysis/Constants.h"
#include "compiler/frontend/Translator.h"
#include "runtime/classfile/StackEffects.h"
#include "runtime/invoke/Sites.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Resolution.h"
#include "runtime/reflection/Boxes.h"
#include "runtime/support/Concat.h"

namespace jaot::ir {
namespace {

char shapeOf(std::string_view descriptor) { return static_cast<char>(typeOfDescriptor(descriptor.front())); }

} // namespace

void Translator::executeAtRunTime(std::string_view shape) {
  currentBlock->hasUnresolved = true;
  SmallVector<Value *> operands{unit.address(method), getInt32(current.offset)};
  operands.append(pop(shape.size() - 1));
  pushResult(call(unit.shapedCallee(Callee::Execute, shape), operands));
}

void Translator::requireInitialized(Class &klass) {
  if (!klass.isInitialized() && !impliesInitialization(method, klass))
    call(Marker::Initialize, unit.address(&klass));
}

void Translator::loadConstant() {
  const ConstantPool &pool = holder.file().pool;
  uint16_t index = current.index;
  switch (pool.tag(index)) {
  case ConstantTag::Integer: return push(getInt32(pool.bits32(index)));
  case ConstantTag::Float: return push(CreateBitCast(getInt32(pool.bits32(index)), getFloatTy()));
  case ConstantTag::Long: return push(getInt64(pool.bits64(index)));
  case ConstantTag::Double: return push(CreateBitCast(getInt64(pool.bits64(index)), getDoubleTy()));
  case ConstantTag::String:
    if (String *string = unit.vm.stringConstant(pool.text(index)))
      return push(unit.object(string));
    break;
  case ConstantTag::Class:
    if (Class *klass = peekResolvedClass(holder, index))
      return push(unit.object(klass->mirror()));
    break;
  default: return loadLinkedConstant();
  }
  executeAtRunTime("L");
}

void Translator::loadLinkedConstant() {
  Type type = pushedType(current, holder.file().pool);
  std::optional<Object *> linked = peekLinkedConstant(holder, current.index);
  if (!linked)
    return executeAtRunTime(concat(static_cast<char>(type)));
  if (type == Type::Reference)
    return push(unit.object(*linked));
  push(fromSlot(getInt64(unbox(**linked, type).value_or(jaot::Value{}).j), unit.valueType(type)));
}

void Translator::accessField() {
  bool isStatic = current.opcode == Opcode::GetStatic || current.opcode == Opcode::PutStatic;
  bool isStore = current.opcode == Opcode::PutStatic || current.opcode == Opcode::PutField;
  Field *field = peekResolvedField(method, current.index, current.opcode);
  if (!field) {
    char type = shapeOf(holder.file().pool.member(current.index).descriptor);
    return executeAtRunTime(concat(isStatic ? "" : "L", type, isStore ? "V" : ""));
  }

  Value *value = isStore ? pop() : nullptr;
  Value *base = isStatic ? unit.object(field->staticBase()) : pop();
  if (isStatic)
    requireInitialized(*field->holder);
  else
    checkNotNull(base);

  if (isStore)
    return storeField(base, *field, value);
  // A stable array's load stays, for the pass that folds its elements too.
  if (isStatic && !field->isStable && isConstantField(*field, *field->staticBase()))
    return push(
        widen(unit.readSnapshot(&field->staticBase()->at<char>(field->offset), field->type), field->type));
  push(loadField(base, *field));
}

Value *Translator::checkedElementAddress(Value *array, Value *index, Type element) {
  checkNotNull(array);
  Value *length = call(Marker::Length, array);
  throwIf(CreateICmpUGE(index, length), Entry::ThrowArrayIndex, {index, length});
  return elementAddress(array, index, element);
}

void Translator::loadElement(Type element) {
  SmallVector<Value *> operands = pop(2);
  push(load(checkedElementAddress(operands[0], operands[1], element), element, unit.elementTag(element)));
  if (auto *array = reinterpret_cast<Object *>(unit.heapAddressOf(operands[0]));
      array && element == Type::Reference) {
    MDNode *component =
        MDNode::get(unit.context, ConstantAsMetadata::get(unit.address(array->klass->component)));
    cast<Instruction>(stripNarrowing(stack.back()))->setMetadata(componentMetadata, component);
  }
}

void Translator::storeElement(Type element) {
  Value *value = pop();
  Value *index = pop();
  Value *array = pop();
  Value *address = checkedElementAddress(array, index, element);
  if (element == Type::Reference && !isa<ConstantPointerNull>(value))
    call(Marker::CheckStore, {array, value});
  auto *constant = dyn_cast<ConstantInt>(value);
  if (element == Type::Byte && !(constant && constant->getZExtValue() <= 1)) {
    // JVMS bastore: only the low bit goes into a boolean array.
    Class *booleans = primitiveClass(Type::Boolean).arrayClass;
    Value *isBooleans = CreateICmpEQ(call(Marker::ClassOf, array), unit.address(booleans));
    value = CreateAnd(value, CreateSelect(isBooleans, getInt32(1), getInt32(0xFF)));
  }
  store(value, address, element, unit.elementTag(element));
}

void Translator::allocate() {
  Class *named = current.opcode == Opcode::NewArray ? &primitiveClass(elementTypeOfNewArray(current.value))
                                                    : peekResolvedClass(holder, current.index);
  if (current.opcode == Opcode::New) {
    if (!named || named->isAbstract() || named->kind != ClassKind::Instance)
      return executeAtRunTime("L");
    requireInitialized(*named);
    return push(newInstance(*named));
  }

  if (current.opcode == Opcode::MultiANewArray) {
    if (!named)
      return executeAtRunTime(std::string(current.value, 'I') + 'L');
    Value *lengths = frameSlots(getInt32Ty(), current.value);
    for (auto [index, length] : enumerate(pop(current.value)))
      CreateStore(length, CreateConstInBoundsGEP1_64(getInt32Ty(), lengths, index));
    Value *array = call(Entry::AllocateMultiArray, {unit.address(named), getInt32(current.value), lengths});
    return push(array);
  }

  if (!named || !named->arrayClass)
    return executeAtRunTime("IL");
  Value *length = pop();
  throwIf(CreateIsNeg(length), Entry::ThrowNegativeSize, length);
  push(newArray(*named->arrayClass, length));
}

void Translator::testType() {
  bool isCast = current.opcode == Opcode::CheckCast;
  Class *wanted = peekResolvedClass(holder, current.index);
  if (!wanted)
    return executeAtRunTime(isCast ? "LL" : "LI");
  if (isCast)
    call(Marker::CheckCast, {stack.back(), unit.address(wanted)});
  else
    push(CreateZExt(call(Marker::InstanceOf, {pop(), unit.address(wanted)}), getInt32Ty()));
}

} // namespace jaot::ir
