// The body of a native method.
#include "compiler/frontend/Translator.h"
#include "jni/NativeCalls.h"

namespace jaot::ir {

void Translator::callNative() {
  SmallVector<Value *> arguments(make_pointer_range(function.args()));
  if (holder.isJdk())
    callJdkNative(arguments);
  else
    callJniFunction(arguments);
}

Value *Translator::loadNativeCode() {
  Value *slot = metadataField(unit.pointerTo(method), offsetof(Method, nativeCode));
  LoadInst *address = CreateLoad(unit.pointerType, slot);
  address->setAtomic(AtomicOrdering::Unordered);
  return address;
}

Value *Translator::hasPendingException() {
  return CreateIsNotNull(CreateLoad(unit.referenceType, threadField(offsetof(Thread, pendingException))));
}

void Translator::callJdkNative(ArrayRef<Value *> arguments) {
  rarely(CreateIsNull(loadNativeCode()), [&] { call(Entry::BindNative, unit.address(method)); });
  Value *result = CreateCall(function.getFunctionType(), loadNativeCode(), arguments);
  throwIf(hasPendingException(), Entry::ThrowPending);
  leaveMethod(result->getType()->isVoidTy() ? nullptr : result);
}

// The steps are those of jni/NativeCalls.h.
void Translator::callJniFunction(ArrayRef<Value *> arguments) {
  Type type = method.resultType();
  Value *target = loadNativeCode();
  Value *environment = CreateLoad(unit.pointerType, threadField(offsetof(Thread, jniEnv)));
  rarely(CreateOr(CreateIsNull(target), CreateIsNull(environment)), [&] {
    Value *bits = call(Entry::CallJni, {unit.address(method), spillSlots(arguments)});
    leaveMethod(fromSlot(bits, function.getReturnType()));
  });

  SmallVector<Value *> passed{environment};
  if (method.isStatic())
    passed.push_back(unit.object(holder.mirror()));
  passed.append(arguments.begin(), arguments.end());
  llvm::Type *resultType = type == Type::Reference ? unit.pointerType : unit.storageType(type);
  Value *result = callWithR10(unit.stub("jaotCallForeign"), target, resultType, passed);

  Function *finish = unit.leaf("jaotFinishJniCall", "PL");
  if (type == Type::Reference) {
    result = call(finish, result);
  } else {
    Value *hasLocals = CreateIsNotNull(CreateLoad(getInt64Ty(), threadField(offsetof(Thread, hasJniLocals))));
    rarely(hasLocals, [&] { call(finish, ConstantPointerNull::get(unit.pointerType)); });
    if (type == Type::Boolean)
      result = CreateZExt(CreateIsNotNull(result), getInt32Ty());
    else
      result = type == Type::Void ? nullptr : widen(result, type);
  }
  for (Value *argument : make_filter_range(arguments, isReference))
    call(Marker::KeepAlive, argument);
  throwIf(hasPendingException(), Entry::ThrowPending);
  leaveMethod(result);
}

} // namespace jaot::ir
