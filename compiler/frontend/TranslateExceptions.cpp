// Exception handlers. A landing pad catches everything; what no handler here takes is thrown on.
#include "compiler/frontend/Translator.h"
#include "runtime/loader/Resolution.h"

#include <llvm/Support/SaveAndRestore.h>

namespace jaot::ir {
namespace {

constexpr unsigned exceptionVariable = 1U << 20; // Beyond any local or stack slot.

bool coversItself(const Code &code, uint16_t target) {
  return std::ranges::any_of(code.handlers, [&](const ExceptionHandler &handler) {
    return handler.handler == target && handler.catchType == 0 && handler.start <= target &&
           target < handler.end;
  });
}

} // namespace

Translator::Catchers *Translator::catchersHere() {
  SmallVector<unsigned> covering;
  if (code) {
    for (auto [index, handler] : enumerate(code->handlers)) {
      if (current.offset < handler.start || current.offset >= handler.end)
        continue;
      // A synchronized block's handler retries its monitorexit, in case of an asynchronous exception. There
      // are none, and the loop would only hinder the optimizer.
      if (current.opcode == Opcode::MonitorExit && coversItself(*code, handler.handler))
        return nullptr;
      covering.push_back(index);
      if (handler.catchType == 0)
        break;
    }
  }
  if (covering.empty() && !monitor)
    return nullptr;

  Catchers &found = catchers[covering];
  if (!found.dispatch) {
    found.dispatch = BasicBlock::Create(unit.context, "catch", &function);
    buildDispatch(found.dispatch, covering);
  }
  return &found;
}

void Translator::buildDispatch(BasicBlock *dispatch, ArrayRef<unsigned> handlers) {
  InsertPointGuard guard(*this);
  SetInsertPoint(dispatch);
  Value *throwable = CreateLoad(unit.referenceType, variable(exceptionVariable, unit.referenceType));
  SaveAndRestore handlerStack(stack, {throwable});
  for (unsigned index : handlers) {
    const ExceptionHandler &handler = code->handlers[index];
    BasicBlock *target = edgeTo(handler.handler);
    if (handler.catchType == 0) {
      CreateBr(target);
      return;
    }
    // The JDK's classes are not verified, so their catch types may be loaded only after this.
    Class *caught = peekResolvedClass(holder, handler.catchType);
    Value *matches =
        caught ? call(Marker::InstanceOf, {throwable, unit.address(caught)})
               : CreateIsNotNull(call(unit.leaf("jaotIsCaughtBy", "LIII"),
                                      {throwable, unit.address(&holder), getInt32(handler.catchType)}));
    BasicBlock *next = newBlock();
    CreateCondBr(matches, target, next);
    SetInsertPoint(next);
  }
  if (monitor)
    CreateCall(unit.marker(Marker::ExitMonitor), monitor);
  CreateCall(unit.entry(Entry::Throw), throwable);
  CreateUnreachable();
}

BasicBlock *Translator::addUnwindEdge() {
  Catchers *found = catchersHere();
  if (!found)
    return nullptr;
  if (!found->landingPad) {
    InsertPointGuard guard(*this);
    found->landingPad = BasicBlock::Create(unit.context, "pad", &function, found->dispatch);
    SetInsertPoint(found->landingPad);
    LandingPadInst *pad = CreateLandingPad(StructType::get(unit.referenceType, getInt32Ty()), 0);
    pad->setCleanup(true);
    CreateStore(CreateExtractValue(pad, 0), variable(exceptionVariable, unit.referenceType));
    CreateBr(found->dispatch);
  }
  return found->landingPad;
}

void Translator::throwObject(Value *throwable) {
  if (Catchers *found = catchersHere()) {
    CreateStore(throwable, variable(exceptionVariable, unit.referenceType));
    CreateBr(found->dispatch);
  } else {
    CreateCall(unit.entry(Entry::Throw), throwable);
    CreateUnreachable();
  }
}

} // namespace jaot::ir
