// Rapid type analysis: a virtual call reaches an override once a class that selects it is instantiated.
//
// The search is breadth first, and all that it reaches remembers who asked first, so --why has short chains.
#pragma once

#include "runtime/classfile/Opcodes.h"
#include "runtime/loader/Class.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/MapVector.h>

namespace jaot {

struct Reason {
  Method *user = nullptr;     // Null for a root.
  const char *root = nullptr; // For a root: why it is one.
  Class *receiver = nullptr;  // For a virtual call: the class that selects the method.
};

struct Reached {
  llvm::MapVector<Method *, Reason> methods; // In the order of their discovery.
  llvm::DenseMap<const Class *, Reason> instantiated;
};

class TypeAnalysis {
public:
  virtual ~TypeAnalysis() = default;

protected:
  /// Whether the analysis looks at this class's methods and instances.
  virtual bool covers(const Class &klass) const = 0;
  /// Follows a method's instructions.
  virtual void search(Method &method) = 0;
  /// Whether code that is not searched may make virtual calls of this class's methods.
  virtual bool isCalledUnseen(const Class &) const { return false; }
  /// Whether the class's initializer is searched.
  virtual bool searchesInitializer(const Class &) const { return true; }
  /// Sees each call, and says whether to follow it.
  virtual bool onCall(Method &) { return true; }
  /// For an instruction that was linked to a generated method, with this appendix.
  virtual void onLinkedCall(Method &target, Object *appendix) = 0;

  /// What follows is reached for this reason, until the next method is searched.
  void startRoots(const char *why) { reason = {.root = why}; }
  /// Searches one method. False if there was none left.
  bool searchNext();
  void searchPending();

  void reach(Method *method) { reach(method, reason); }
  void dispatch(Method &resolved);
  void initialize(Class &klass);
  void instantiate(Class &klass);
  /// For what allocates, initializes or calls. Any other instruction is ignored.
  void follow(Method &method, const Instruction &instruction);

  Reached reached;
  Reason reason;

private:
  void reach(Method *method, Reason why);
  void select(Class &receiver, Method &resolved, Reason why);
  void followCall(Method &method, const Instruction &instruction);

  size_t searchedCount = 0;
  llvm::DenseSet<Class *> initialized;
  llvm::DenseMap<const Class *, std::vector<Class *>> instances; // By supertype.
  llvm::DenseMap<const Method *, Reason> dispatched;
};

} // namespace jaot
