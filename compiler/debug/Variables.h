// A method's parameters and local variables in DWARF, from its LocalVariableTable.
//
// Each is declared on the front end's alloca for its slot. LLVM then follows the value into registers when
// the alloca is promoted, so -g changes no optimized code. At -O0 the alloca stays, which keeps a variable
// visible throughout its scope and lets a debugger change it.
#pragma once

#include "compiler/frontend/Unit.h"

namespace jaot::ir {

/// Before the function is translated.
void keepVariablesInFrame(Function &function);

/// After it is, and before `promoted` are promoted: takes out of that list the allocas that must stay. `find`
/// gives the alloca of a slot and type, or null. Does nothing without -g.
void describeVariables(Unit &unit, Method &method, Function &function,
                       function_ref<AllocaInst *(unsigned slot, llvm::Type *type)> find,
                       std::vector<AllocaInst *> &promoted);

/// Just before code generation. Returns whether the module has variables to describe.
bool finishVariables(llvm::Module &module);

} // namespace jaot::ir
