// The body of a native method.
#include "compiler/frontend/Translator.h"
#include "runtime/threads/Thread.h"

namespace jaot::ir {

void Translator::callNative() {
  SmallVector<Value *> arguments(make_pointer_range(function.args()));
  if (!holder.isJdk()) {
    Value *bits = call(Entry::CallJni, {unit.address(&method), spillSlots(arguments)});
    return leaveMethod(fromSlot(bits, function.getReturnType()));
  }

  Value *slot = metadataField(unit.address(&method), offsetof(Method, nativeCode));
  rarely(CreateIsNull(CreateLoad(unit.pointerType, slot)), [&] { call(Entry::BindNative, unit.address(&method)); });
  Value *result = CreateCall(function.getFunctionType(), CreateLoad(unit.pointerType, slot), arguments);
  Value *pending = CreateLoad(unit.referenceType, threadField(offsetof(Thread, pendingException)));
  throwIf(CreateIsNotNull(pending), Entry::ThrowPending);
  leaveMethod(result->getType()->isVoidTy() ? nullptr : result);
}

} // namespace jaot::ir
