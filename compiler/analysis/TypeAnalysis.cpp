#include "compiler/analysis/TypeAnalysis.h"

#include "compiler/analysis/MethodTraits.h"
#include "runtime/classfile/StackEffects.h"
#include "runtime/invoke/Sites.h"
#include "runtime/loader/Resolution.h"
#include "runtime/support/FunctionRef.h"

namespace jaot {
namespace {

void forEachSupertype(Class &klass, llvm::DenseSet<Class *> &seen, FunctionRef<void(Class &)> visit) {
  if (!seen.insert(&klass).second)
    return;
  visit(klass);
  if (klass.super)
    forEachSupertype(*klass.super, seen, visit);
  for (Class *interface : klass.interfaces)
    forEachSupertype(*interface, seen, visit);
}

} // namespace

bool TypeAnalysis::searchNext() {
  if (searchedCount == reached.methods.size())
    return false;
  Method *method = reached.methods.begin()[static_cast<ptrdiff_t>(searchedCount++)].first;
  reason = {.user = method};
  search(*method);
  return true;
}

void TypeAnalysis::searchPending() {
  while (searchNext()) {
  }
}

void TypeAnalysis::reach(Method *method, Reason why) {
  if (method && covers(*method->holder))
    reached.methods.try_emplace(method, why);
}

void TypeAnalysis::select(Class &receiver, Method &resolved, Reason why) {
  why.receiver = &receiver;
  reach(trySelectMethod(receiver, resolved), why);
}

void TypeAnalysis::dispatch(Method &resolved) {
  if (resolved.dispatchIndex == Method::noDispatchIndex)
    return reach(&resolved);
  if (dispatched.try_emplace(&resolved, reason).second)
    for (Class *receiver : instances[resolved.holder])
      select(*receiver, resolved, reason);
}

void TypeAnalysis::initialize(Class &klass) {
  forEachSupertype(klass, initialized, [&](Class &supertype) {
    if (supertype.hasInitializer && searchesInitializer(supertype))
      reach(supertype.findMethod("<clinit>"));
  });
}

void TypeAnalysis::instantiate(Class &klass) {
  if (!covers(klass) || !reached.instantiated.try_emplace(&klass, reason).second)
    return;
  initialize(klass);
  if (klass.isAbstract())
    return;
  llvm::DenseSet<Class *> seen;
  forEachSupertype(klass, seen, [&](Class &supertype) {
    instances[&supertype].push_back(&klass);
    bool isOpen = isCalledUnseen(supertype);
    for (Method &method : supertype.methods) {
      if (auto call = dispatched.find(&method); call != dispatched.end())
        select(klass, method, call->second);
      else if (isOpen && method.dispatchIndex != Method::noDispatchIndex)
        select(klass, method, reason);
    }
  });
}

void TypeAnalysis::follow(Method &method, const Instruction &instruction) {
  Opcode opcode = instruction.opcode;
  if (opcode == Opcode::New) {
    if (Class *created = peekResolvedClass(*method.holder, instruction.index))
      instantiate(*created);
  } else if (opcode == Opcode::GetStatic || opcode == Opcode::PutStatic) {
    if (Field *field = peekResolvedField(method, instruction.index, opcode))
      initialize(*field->holder);
  } else if (isBetween(opcode, Opcode::InvokeVirtual, Opcode::InvokeDynamic)) {
    followCall(method, instruction);
  }
}

void TypeAnalysis::followCall(Method &method, const Instruction &instruction) {
  Opcode opcode = instruction.opcode;
  Method *callee = calleeOf(method, instruction);
  if (!callee || callee->isSignaturePolymorphic) {
    if (std::optional<LinkedCall> linked = peekLinkedCall(method, instruction.offset))
      onLinkedCall(*linked->target, linked->appendix);
    return;
  }
  if (!onCall(*callee))
    return;
  if (opcode == Opcode::InvokeVirtual || opcode == Opcode::InvokeInterface)
    return dispatch(*callee);
  initialize(*callee->holder);
  reach(callee);
}

} // namespace jaot
