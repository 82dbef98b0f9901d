// What is known about the class of a reference, at some point of a function.
#pragma once

#include "compiler/frontend/Unit.h"

#include <llvm/IR/Dominators.h>

namespace jaot::ir {

/// Each statement is about the value if it is not null.
struct Facts {
  /// Proved supertypes. The first is the most useful.
  SmallVector<Class *, 2> supertypes;
  /// The class itself, proved.
  Class *exact = nullptr;
  /// The class itself on some paths.
  Class *likely = nullptr;
  /// A declared type that mentions an interface, which the verifier takes on trust.
  Class *claimed = nullptr;

  Class *bound() const { return exact ? exact : supertypes.empty() ? nullptr : supertypes.front(); }
  bool isSubtypeOf(const Class &other) const;
  bool cannotBeSubtypeOf(const Class &other) const;

  void addSupertype(Class &supertype);
  void addDeclared(Class *declared);
};

/// Whether the class is the only one that is a subtype of it, now and for ever.
bool hasNoSubtypes(const Class &klass);

class FactFinder {
public:
  FactFinder(Unit &unit, Method &method, const DominatorTree &dominators)
      : unit(unit), method(method), dominators(dominators) {}

  Facts at(Value *value, const Instruction *where) { return at(value, where, 0); }

private:
  Facts at(Value *value, const Instruction *where, unsigned depth);
  Facts ofDefinition(Value *value, unsigned depth);
  Facts ofMerge(Instruction &merge, unsigned depth);
  void addTests(Facts &facts, Value *value, const Instruction *where);
  bool isKnown(Value *condition, bool truth, const Instruction *where);

  Unit &unit;
  Method &method; // Whose arguments the function has.
  const DominatorTree &dominators;
  bool mayPointInside = false; // While tracing an address, in which a constant has absorbed its offset.
};

/// The object that an address lies in.
Value *baseOf(Value *address);

} // namespace jaot::ir
