#include "compiler/frontend/Expansion.h"

namespace jaot::ir {

Expansion::Expansion(Unit &unit, CallBase &site) : Builder(unit), site(site) {
  BasicBlock *head = site.getParent();
  if (auto *invoke = dyn_cast<InvokeInst>(&site)) {
    continuation = BasicBlock::Create(unit.context, "", head->getParent(), head->getNextNode());
    BranchInst::Create(invoke->getNormalDest(), continuation)->setDebugLoc(site.getDebugLoc());
    invoke->getNormalDest()->replacePhiUsesWith(head, continuation);
    landingPad = invoke->getUnwindDest();
    for (PHINode &phi : landingPad->phis())
      padInputs.emplace_back(&phi, phi.removeIncomingValue(head, false));
  } else {
    continuation = head->splitBasicBlock(std::next(site.getIterator()));
    head->getTerminator()->eraseFromParent();
  }
  site.removeFromParent();
  SetInsertPoint(head);
  SetCurrentDebugLocation(site.getDebugLoc());
}

BasicBlock *Expansion::addUnwindEdge() {
  for (auto [phi, input] : padInputs)
    phi->addIncoming(input, GetInsertBlock());
  return landingPad;
}

Value *Expansion::callOriginal() {
  CallBase *original = call({site.getFunctionType(), site.getCalledOperand()}, arguments());
  original->setAttributes(site.getAttributes());
  original->addFnAttr(Attribute::get(getContext(), fallbackAttribute));
  return original;
}

void Expansion::fallBackIf(Value *condition) {
  if (auto *constant = dyn_cast<ConstantInt>(condition); constant && constant->isZero())
    return;
  if (!fallback) {
    InsertPointGuard guard(*this);
    fallback = BasicBlock::Create(getContext(), "", GetInsertBlock()->getParent());
    SetInsertPoint(fallback);
    yield(callOriginal());
  }
  leaveRarelyIf(condition, fallback);
}

void Expansion::throwByOriginalIf(Value *condition) {
  rarely(condition, [&] {
    callOriginal();
    CreateUnreachable();
  });
}

void Expansion::yield(Value *result) {
  results.emplace_back(result, GetInsertBlock());
  CreateBr(continuation);
}

void Expansion::finish(Value *result) {
  yield(result);
  if (!site.getType()->isVoidTy()) {
    if (results.size() > 1) {
      PHINode *merged = PHINode::Create(site.getType(), results.size(), "", continuation->begin());
      for (auto [value, block] : results)
        merged->addIncoming(value, block);
      result = merged;
    }
    site.replaceAllUsesWith(result);
  }
  site.deleteValue();
}

void replaceCall(CallBase &call, Value *result) {
  if (result)
    call.replaceAllUsesWith(result);
  if (auto *invoke = dyn_cast<InvokeInst>(&call)) {
    BranchInst::Create(invoke->getNormalDest(), call.getIterator())->setDebugLoc(call.getDebugLoc());
    for (PHINode &phi : invoke->getUnwindDest()->phis())
      phi.removeIncomingValue(call.getParent(), false);
  }
  call.eraseFromParent();
}

CallBase &redirectCall(CallBase &call, FunctionCallee callee, ArrayRef<Value *> arguments) {
  CallBase *result = nullptr;
  if (auto *invoke = dyn_cast<InvokeInst>(&call))
    result = InvokeInst::Create(callee, invoke->getNormalDest(), invoke->getUnwindDest(), arguments, "",
                                call.getIterator());
  else
    result = CallInst::Create(callee, arguments, "", call.getIterator());
  if (auto *function = dyn_cast<Function>(callee.getCallee()))
    result->setCallingConv(function->getCallingConv());
  result->addFnAttr(Attribute::NoMerge);
  result->setDebugLoc(call.getDebugLoc());
  if (!call.getType()->isVoidTy())
    call.replaceAllUsesWith(result);
  call.eraseFromParent();
  return *result;
}

} // namespace jaot::ir
