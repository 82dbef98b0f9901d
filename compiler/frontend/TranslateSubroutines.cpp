// jsr and ret. A return address is the offset to go on at, and ret is a switch over its subroutine's callers.
//
// The code after a jsr starts with the operand stack that the ret leaves, so it is reached only once both are
// translated. To pair them, each return address is followed from its jsr; the verifier has made sure that any
// one path to a ret tells its subroutine.
#include "compiler/frontend/Translator.h"

namespace jaot::ir {

void Translator::translateSubroutineCall() {
  Subroutine &subroutine = subroutines[current.target];
  if (current.next < code->bytes.size()) {
    subroutine.callers.push_back({current.next, returnAddresses});
    for (const Subroutine::Exit &exit : subroutine.exits)
      connectReturn(subroutine.callers.back(), exit);
  }
  push(getInt32(current.next));
  subroutineOfValue[stack.back()] = current.target;
  CreateBr(edgeTo(current.target));
}

void Translator::translateSubroutineReturn() {
  Subroutine &subroutine = subroutines[returnAddresses.at(current.index)];
  Value *returnAddress = loadVariable(current.index, getInt32Ty());
  storeStack();
  subroutine.exits.push_back({CreateSwitch(returnAddress, newBlock()), stack, returnAddresses});
  for (const Subroutine::Caller &caller : subroutine.callers)
    connectReturn(caller, subroutine.exits.back());
}

void Translator::connectReturn(const Subroutine::Caller &caller, const Subroutine::Exit &exit) {
  // The exit was reached by way of the first caller, which may have been inside fewer subroutines.
  ReturnAddresses known = caller.returnAddresses;
  known.insert(exit.returnAddresses.begin(), exit.returnAddresses.end());
  exit.table->addCase(getInt32(caller.next), reach(caller.next, exit.stack, known));
}

} // namespace jaot::ir
