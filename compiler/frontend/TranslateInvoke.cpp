// The five invoke instructions.
#include "compiler/analysis/Constants.h"
#include "compiler/frontend/Translator.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/invoke/Sites.h"
#include "runtime/loader/Resolution.h"

namespace jaot::ir {
namespace {

std::string shapeOfCall(std::string_view descriptor, bool hasReceiver) {
  std::string shape = hasReceiver ? "L" : "";
  for (std::string_view parameter : parametersOf(descriptor))
    shape += static_cast<char>(typeOfDescriptor(parameter.front()));
  return shape + static_cast<char>(typeOfDescriptor(resultOf(descriptor).front()));
}

} // namespace

void Translator::pushResult(Value *result) {
  if (!result->getType()->isVoidTy())
    push(result);
}

void Translator::invoke() {
  Opcode opcode = current.opcode;
  bool hasReceiver = opcode != Opcode::InvokeStatic && opcode != Opcode::InvokeDynamic;
  MemberRef reference = holder.file().pool.member(current.index);
  Method *resolved =
      opcode == Opcode::InvokeDynamic ? nullptr : peekResolvedMethod(holder, current.index, opcode);
  if (!resolved || resolved->isSignaturePolymorphic ||
      (opcode == Opcode::InvokeSpecial && resolved->isAbstract())) {
    std::string shape = shapeOfCall(reference.descriptor, hasReceiver);
    bool isPolymorphic = resolved && resolved->isSignaturePolymorphic;
    if (isPolymorphic && invokeMemberName(*resolved, shape))
      return;
    if ((isPolymorphic || opcode == Opcode::InvokeDynamic) && invokeLinked(shape))
      return;
    return executeAtRunTime(shape);
  }

  SmallVector<Value *> arguments = pop(resolved->argumentTypes().size());
  if (hasReceiver)
    checkNotNull(arguments[0]);
  else
    requireInitialized(*resolved->holder);

  Class &declared = *peekResolvedClass(holder, reference.owner);
  bool isDirect =
      !hasReceiver || opcode == Opcode::InvokeSpecial || resolved->isPrivate() || resolved->isFinal();
  // The verifier lets any object pass for an interface. Dispatch through the interface's table finds that out
  // by itself, and these calls must ask.
  Class *required = nullptr;
  if (opcode == Opcode::InvokeInterface && (isDirect || !resolved->holder->isInterface()))
    required = &declared;
  else if (opcode == Opcode::InvokeSpecial && holder.isInterface() && reference.name != "<init>")
    required = &holder;
  if (required) {
    Value *implements = call(Marker::InstanceOf, {arguments[0], unit.address(required)});
    throwIf(CreateNot(implements), Entry::ThrowNotImplemented, {arguments[0], unit.address(required)});
  }

  if (!isDirect && (declared.isFinal() || declared.isArray()) && !declared.isInterface()) {
    if (Method *selected = unit.vm.select(declared, *resolved)) {
      resolved = selected;
      isDirect = true;
    }
  }
  pushResult(
      call(isDirect ? unit.directCallee(*resolved) : unit.dispatchCallee(declared, *resolved), arguments));
}

bool Translator::invokeLinked(std::string_view shape) {
  std::optional<LinkedCall> linked = peekLinkedCall(method, current.offset);
  if (!linked)
    return false;
  std::string passed(shape);
  if (linked->appendix)
    passed.insert(passed.size() - 1, "L");
  Function *target = unit.directCallee(*linked->target);
  if (target->getFunctionType() != unit.functionType(passed))
    return false;

  SmallVector<Value *> arguments = pop(shape.size() - 1);
  if (current.opcode != Opcode::InvokeDynamic)
    checkNotNull(arguments[0]);
  if (linked->appendix)
    arguments.push_back(unit.object(linked->appendix));
  requireInitialized(*linked->target->holder);
  pushResult(call(target, arguments));
  return true;
}

// The primitives that lambda forms are made of. They become direct calls once their operand is a constant.
bool Translator::invokeMemberName(Method &linker, std::string_view shape) {
  bool isBasic = linker.name == "invokeBasic";
  bool dispatches = linker.name == "linkToVirtual" || linker.name == "linkToInterface";
  if (!isBasic && !dispatches && linker.name != "linkToStatic" && linker.name != "linkToSpecial")
    return false;

  SmallVector<Value *> arguments = pop(shape.size() - 1);
  std::string passed(shape);
  if (linker.name != "linkToStatic")
    checkNotNull(arguments[0]);
  Value *member = nullptr;
  if (isBasic) {
    Value *form = loadField(arguments[0], jdkField("java/lang/invoke/MethodHandle", "form"));
    member = loadField(form, jdkField("java/lang/invoke/LambdaForm", "vmentry"));
  } else {
    member = arguments.pop_back_val();
    passed.erase(passed.size() - 2, 1);
  }
  arguments.insert(arguments.begin(), loadField(member, jdkField("java/lang/invoke/MemberName", "vmMember")));
  pushResult(
      call(unit.shapedCallee(dispatches ? Callee::IndirectDispatch : Callee::Indirect, passed), arguments));
  return true;
}

} // namespace jaot::ir
