// Replaces one call with code that has branches and calls of its own, which throw to where the call would
// have.
#pragma once

#include "compiler/frontend/Builder.h"

namespace jaot::ir {

/// On a call that is the general case behind a fast path, and so gets no second one.
constexpr const char *fallbackAttribute = "jaot.fallback";

class Expansion final : public Builder {
public:
  /// Takes the call out, and starts building in its place. Its uses are updated by finish.
  Expansion(Unit &unit, CallBase &site);

  Value *argument(unsigned index) const { return site.getArgOperand(index); }
  SmallVector<Value *> arguments() const { return SmallVector<Value *>(site.args()); }
  llvm::Type *resultType() const { return site.getType(); }

  /// Makes the original call after all if the condition holds, which it rarely does.
  void fallBackIf(Value *condition);
  /// Likewise, for a condition under which the original call is sure to throw.
  void throwByOriginalIf(Value *condition);
  /// Ends the current path with a result, which is null for void.
  void yield(Value *result);
  /// Ends the last path. A landing pad may be left unreachable.
  void finish(Value *result);
  /// Ends the last path with the original call.
  void finishWithFallback() { finish(callOriginal()); }

private:
  BasicBlock *addUnwindEdge() override;
  Value *callOriginal();

  CallBase &site;
  BasicBlock *continuation;
  BasicBlock *landingPad = nullptr;
  BasicBlock *fallback = nullptr;
  SmallVector<std::pair<PHINode *, Value *>> padInputs;
  SmallVector<std::pair<Value *, BasicBlock *>> results;
};

/// Removes a call that turned out to do nothing, or to give a known result.
void replaceCall(CallBase &call, Value *result);

/// Makes a call go to another function, perhaps with other arguments, and returns the new call.
CallBase &redirectCall(CallBase &call, FunctionCallee callee, ArrayRef<Value *> arguments);

} // namespace jaot::ir
