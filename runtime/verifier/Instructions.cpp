// The type rule of each instruction (JVMS 4.10.1.9).
#include "runtime/classfile/AccessFlags.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/classfile/StackEffects.h"
#include "runtime/support/Concat.h"
#include "runtime/verifier/MethodVerifier.h"

#include <algorithm>

namespace jaot {
namespace {

constexpr std::string_view badOperand = "Bad type on operand stack";
constexpr std::string_view anyComponent = "ZBCSIJFDL[";
constexpr SlotType intType{SlotType::Int};
constexpr SlotType upperHalf{SlotType::UpperHalf};

/// What the arrays of iaload to saload, and of the stores likewise, may have as components.
constexpr std::string_view componentsByOpcode[] = {"I", "J", "F", "D", "L[", "BZ", "C", "S"};

std::string notAssignable(const TypeSystem &types, SlotType actual, std::string_view expected) {
  return concat("Type ", types.describe(actual), " is not assignable to ", expected);
}

} // namespace

TypeFrame MethodVerifier::entryFrame() {
  TypeFrame entry;
  if (!(method.access & Access::Static)) {
    entry.isThisUninitialized = method.name == "<init>" && file.superClass != 0;
    entry.locals.push_back(entry.isThisUninitialized ? SlotType{SlotType::UninitializedThis} : thisType);
  }
  forEachParameter(method.descriptor,
                   [&](std::string_view type) { appendType(entry.locals, types.ofDescriptor(type)); });
  return entry;
}

SlotType MethodVerifier::caughtType(const ExceptionHandler &handler) {
  return types.named(handler.catchType ? file.pool.text(handler.catchType) : "java/lang/Throwable");
}

void MethodVerifier::push(SlotType type) {
  appendType(frame.stack, type);
  if (frame.stack.size() > code.maxStack)
    fail("Operand stack overflow", "Exceeded max stack size.");
}

SlotType MethodVerifier::popSlot() {
  if (frame.stack.empty())
    fail("Operand stack underflow", "Attempt to pop empty stack.");
  SlotType top = frame.stack.back();
  frame.stack.pop_back();
  return top;
}

SlotType MethodVerifier::pop(SlotType expected) {
  SlotType actual = popSlot();
  if (actual == upperHalf)
    actual = popSlot();
  if (!types.isAssignable(actual, expected))
    fail(badOperand, notAssignable(types, actual, types.describe(expected)));
  return actual;
}

SlotType MethodVerifier::popReference() {
  SlotType actual = popSlot();
  if (!actual.isReference())
    fail(badOperand, notAssignable(types, actual, "reference type"));
  return actual;
}

SlotType MethodVerifier::popArray(std::string_view components) {
  SlotType array = popReference();
  if (!types.isArrayOf(array, components))
    fail(concat(badOperand, " in ", infoOf(instruction.opcode).mnemonic),
         concat("Invalid type: ", types.describe(array)));
  return array;
}

void MethodVerifier::popParameters(std::string_view descriptor) {
  std::vector<std::string_view> parameters = parametersOf(descriptor);
  while (!parameters.empty()) {
    pop(types.ofDescriptor(parameters.back()));
    parameters.pop_back();
  }
}

void MethodVerifier::requireLocal(SlotType expected) const {
  SlotType actual = frame.local(instruction.index);
  if (actual != expected || (expected.isWide() && frame.local(instruction.index + 1) != upperHalf))
    fail("Bad local variable type", notAssignable(types, actual, types.describe(expected)));
}

// A long or double that loses one half is left as it is: to load it takes both.
void MethodVerifier::setLocal(uint16_t index, SlotType type) {
  if (index >= frame.locals.size())
    frame.locals.resize(index + 1);
  frame.locals[index] = type;
  writtenLocals.push_back(index);
}

void MethodVerifier::replaceEverywhere(SlotType from, SlotType to) {
  std::ranges::replace(frame.stack, from, to);
  for (size_t index = 0; index < frame.locals.size(); ++index)
    if (frame.locals[index] == from)
      setLocal(static_cast<uint16_t>(index), to);
}

void MethodVerifier::execute() {
  writtenLocals.clear();
  Opcode opcode = instruction.opcode;
  if (isBetween(opcode, Opcode::ILoad, Opcode::ALoad))
    return load();
  if (isBetween(opcode, Opcode::IStore, Opcode::AStore))
    return store();
  if (isBetween(opcode, Opcode::IALoad, Opcode::SALoad) ||
      isBetween(opcode, Opcode::IAStore, Opcode::SAStore))
    return accessArray();
  if (isBetween(opcode, Opcode::Pop, Opcode::Swap))
    return shuffleStack();
  if (isBetween(opcode, Opcode::IReturn, Opcode::Return))
    return leaveMethod();
  if (isBetween(opcode, Opcode::GetStatic, Opcode::PutField))
    return accessField();
  if (isBetween(opcode, Opcode::InvokeVirtual, Opcode::InvokeDynamic))
    return invoke();

  switch (opcode) {
  case Opcode::AConstNull: return push({SlotType::Null});
  case Opcode::Ldc: return push(constantType(instruction.index));
  case Opcode::IInc: return requireLocal(intType);
  case Opcode::Jsr: return push({SlotType::ReturnAddress, instruction.target});
  case Opcode::New:
  case Opcode::NewArray:
  case Opcode::ANewArray:
  case Opcode::MultiANewArray: return create();
  case Opcode::ArrayLength: popArray(anyComponent); return push(intType);
  case Opcode::AThrow: pop(types.named("java/lang/Throwable")); return;
  case Opcode::CheckCast:
  case Opcode::InstanceOf:
    pop(types.named("java/lang/Object"));
    return push(opcode == Opcode::CheckCast ? types.named(file.pool.text(instruction.index)) : intType);
  default: return executeByTable();
  }
}

void MethodVerifier::executeByTable() {
  const OpcodeInfo &info = infoOf(instruction.opcode);
  for (auto type = info.pops.rbegin(); type != info.pops.rend(); ++type) {
    if (Type{*type} == Type::Reference)
      popReference();
    else
      pop(TypeSystem::ofPrimitive(Type{*type}));
  }
  for (char type : info.pushes)
    push(TypeSystem::ofPrimitive(Type{type}));
}

SlotType MethodVerifier::constantType(uint16_t index) {
  switch (file.pool.tag(index)) {
  case ConstantTag::String: return types.named("java/lang/String");
  case ConstantTag::Class: return types.named("java/lang/Class");
  case ConstantTag::MethodType: return types.named("java/lang/invoke/MethodType");
  case ConstantTag::MethodHandle: return types.named("java/lang/invoke/MethodHandle");
  case ConstantTag::Dynamic: return types.ofDescriptor(file.pool.member(index).descriptor);
  default: return TypeSystem::ofPrimitive(pushedType(instruction, file.pool));
  }
}

void MethodVerifier::load() {
  SlotType actual = frame.local(instruction.index);
  if (instruction.opcode != Opcode::ALoad)
    requireLocal(TypeSystem::ofPrimitive(Type{infoOf(instruction.opcode).pushes[0]}));
  else if (!actual.isReference())
    fail("Bad local variable type", notAssignable(types, actual, "reference type"));
  push(actual);
}

void MethodVerifier::store() {
  SlotType type;
  if (instruction.opcode != Opcode::AStore)
    type = pop(TypeSystem::ofPrimitive(Type{infoOf(instruction.opcode).pops[0]}));
  else
    type = !frame.stack.empty() && frame.stack.back().kind == SlotType::ReturnAddress ? popSlot()
                                                                                      : popReference();
  setLocal(instruction.index, type);
  if (type.isWide())
    setLocal(instruction.index + 1, upperHalf);
}

void MethodVerifier::accessArray() {
  bool isLoad = instruction.opcode <= Opcode::SALoad;
  std::string_view components =
      componentsByOpcode[distanceFrom(isLoad ? Opcode::IALoad : Opcode::IAStore, instruction.opcode)];
  bool isReference = Type{components[0]} == Type::Reference;
  SlotType value =
      isReference ? types.named("java/lang/Object") : TypeSystem::ofPrimitive(Type{components[0]});
  if (!isLoad)
    pop(value);
  pop(intType);
  SlotType array = popArray(components);
  if (isLoad)
    push(isReference ? types.componentOf(array) : value);
}

/// That so many slots on top of the stack are there, hold values, and split no long or double.
void MethodVerifier::requireWholeValues(size_t slots) const {
  if (slots > frame.stack.size())
    fail("Operand stack underflow", "Attempt to pop empty stack.");
  auto first = frame.stack.end() - static_cast<ptrdiff_t>(slots);
  if (*first == upperHalf || std::find(first, frame.stack.end(), SlotType()) != frame.stack.end())
    fail(badOperand, "A long or double would be split, or an unusable slot moved.");
}

void MethodVerifier::shuffleStack() {
  std::vector<SlotType> &stack = frame.stack;
  if (instruction.opcode == Opcode::Swap) {
    requireWholeValues(1);
    requireWholeValues(2);
    std::iter_swap(stack.end() - 1, stack.end() - 2);
  } else if (instruction.opcode <= Opcode::Pop2) {
    size_t count = instruction.opcode == Opcode::Pop ? 1 : 2;
    requireWholeValues(count);
    stack.resize(stack.size() - count);
  } else {
    auto [count, skipped] = duplicationOf(instruction.opcode);
    requireWholeValues(count);
    requireWholeValues(count + skipped);
    std::vector<SlotType> copy(stack.end() - count, stack.end());
    stack.insert(stack.end() - count - skipped, copy.begin(), copy.end());
    if (stack.size() > code.maxStack)
      fail("Operand stack overflow", "Exceeded max stack size.");
  }
}

void MethodVerifier::leaveMethod() {
  std::string_view result = resultOf(method.descriptor);
  if (instruction.opcode == Opcode::Return) {
    if (result != "V")
      fail("Method expects a return value");
    if (frame.isThisUninitialized)
      fail("Constructor must call super() or this() before return");
    return;
  }
  SlotType actual = instruction.opcode == Opcode::AReturn
                        ? popReference()
                        : pop(TypeSystem::ofPrimitive(Type{infoOf(instruction.opcode).pops[0]}));
  if (result == "V")
    fail("Method does not expect a return value");
  if (SlotType expected = types.ofDescriptor(result); !types.isAssignable(actual, expected))
    fail("Bad return type", notAssignable(types, actual, types.describe(expected)));
}

/// JVMS 4.10.1.8.
void MethodVerifier::checkProtectedAccess(const MemberRef &member, SlotType receiver) {
  std::string_view referenced = file.pool.text(member.owner);
  if (receiver == thisType || referenced.starts_with('[') ||
      !types.hierarchy.isProtectedElsewhere(referenced, member.name, member.descriptor))
    return;
  // An array's clone is public. And here, for once, Object cannot stand for an interface.
  if (member.name == "clone" && types.isArrayOf(receiver, anyComponent))
    return;
  if (receiver == types.named("java/lang/Object") || !types.isAssignable(receiver, thisType))
    fail(member.name == "<init>"
             ? "Bad access to protected <init> method"
             : concat("Bad access to protected data in ", infoOf(instruction.opcode).mnemonic),
         notAssignable(types, receiver, types.describe(thisType)));
}

void MethodVerifier::accessField() {
  Opcode opcode = instruction.opcode;
  MemberRef field = file.pool.member(instruction.index);
  SlotType value = types.ofDescriptor(field.descriptor);
  bool isPut = opcode == Opcode::PutStatic || opcode == Opcode::PutField;
  if (isPut)
    pop(value);
  if (opcode == Opcode::GetField || opcode == Opcode::PutField) {
    SlotType owner = types.named(file.pool.text(field.owner));
    // A constructor may set the fields that its own class declares before it calls another.
    bool isEarlyAssignment = isPut && owner == thisType && !frame.stack.empty() &&
                             frame.stack.back().kind == SlotType::UninitializedThis &&
                             std::ranges::any_of(file.fields, [&](const MemberInfo &declared) {
                               return declared.name == field.name && declared.descriptor == field.descriptor;
                             });
    SlotType receiver = isPut ? popSlot() : pop(owner);
    if (isPut && !isEarlyAssignment && !types.isAssignable(receiver, owner))
      fail(concat(badOperand, " in putfield"), notAssignable(types, receiver, types.describe(owner)));
    if (!isEarlyAssignment)
      checkProtectedAccess(field, receiver);
  }
  if (!isPut)
    push(value);
}

void MethodVerifier::invoke() {
  Opcode opcode = instruction.opcode;
  MemberRef callee = file.pool.member(instruction.index);
  popParameters(callee.descriptor);
  if (callee.name == "<init>") {
    invokeConstructor(callee);
  } else if (opcode == Opcode::InvokeSpecial) {
    checkSpecialTarget(file.pool.text(callee.owner));
    pop(thisType);
  } else if (opcode == Opcode::InvokeVirtual) {
    checkProtectedAccess(callee, pop(types.named(file.pool.text(callee.owner))));
  } else if (opcode == Opcode::InvokeInterface) {
    pop(types.named(file.pool.text(callee.owner)));
  }
  if (std::string_view result = resultOf(callee.descriptor); result != "V")
    push(types.ofDescriptor(result));
}

/// JVMS 4.9.2: this class, a superclass, or a direct superinterface.
void MethodVerifier::checkSpecialTarget(std::string_view referenced) {
  auto isNamedBy = [&](uint16_t index) { return index && file.pool.text(index) == referenced; };
  if (isNamedBy(file.thisClass) || isNamedBy(file.superClass) ||
      std::ranges::any_of(file.interfaces, isNamedBy))
    return;
  if (!types.isAssignable(thisType, types.named(referenced)))
    fail("Bad invokespecial instruction: current class isn't assignable to reference class.");
  if (file.pool.tag(instruction.index) == ConstantTag::InterfaceMethodRef)
    fail("Bad invokespecial instruction: interface method to invoke is not in a direct superinterface.");
}

void MethodVerifier::invokeConstructor(const MemberRef &constructor) {
  SlotType receiver = popReference();
  std::string_view referenced = file.pool.text(constructor.owner);
  if (receiver.kind == SlotType::UninitializedThis) {
    if (referenced != file.name() && (!file.superClass || referenced != file.pool.text(file.superClass)))
      fail("Bad <init> method call", concat('\'', referenced, "' is neither this class nor its superclass"));
    replaceEverywhere(receiver, thisType);
    frame.isThisUninitialized = false;
  } else if (receiver.kind == SlotType::Uninitialized) {
    std::string_view created = file.pool.text(decodeInstruction(code.bytes, receiver.detail).index);
    if (referenced != created)
      fail("Call to wrong <init> method", concat("The object is of class '", created, '\''));
    checkProtectedAccess(constructor, types.named(created));
    replaceEverywhere(receiver, types.named(created));
  } else {
    fail("Bad operand type when invoking <init>", concat("Invalid type: ", types.describe(receiver)));
  }
}

void MethodVerifier::create() {
  if (instruction.opcode == Opcode::New) {
    // An object from an earlier turn of a loop must not be taken for this one.
    SlotType fresh{SlotType::Uninitialized, instruction.offset};
    replaceEverywhere(fresh, {});
    return push(fresh);
  }
  for (int32_t count = instruction.opcode == Opcode::MultiANewArray ? instruction.value : 1; count > 0;
       --count)
    pop(intType);
  if (instruction.opcode == Opcode::NewArray)
    push(types.arrayOf(concat(static_cast<char>(elementTypeOfNewArray(instruction.value)))));
  else if (instruction.opcode == Opcode::ANewArray)
    push(types.arrayOf(descriptorOfClassName(file.pool.text(instruction.index))));
  else
    push(types.named(file.pool.text(instruction.index)));
}

} // namespace jaot
