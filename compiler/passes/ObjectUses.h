// How a function uses an object that it allocates: the common ground of full and partial escape analysis.
#pragma once

#include "compiler/frontend/Unit.h"

#include <map>

namespace jaot::ir {

class ObjectUses {
public:
  ObjectUses(Unit &unit, CallBase &allocation);

  /// An instance, or an array of small constant length. A larger one stays, as running out of memory shows.
  static bool isCandidate(const Unit &unit, const Value &value);

  struct FieldUses {
    llvm::Type *type = nullptr;
    SmallVector<Instruction *, 4> accesses;
    AllocaInst *variable = nullptr;
  };

  Unit &unit;
  CallBase &allocation;
  /// By offset.
  std::map<int64_t, FieldUses> fields;
  /// Uses that need no object, each with its result, if it has one.
  SmallVector<std::pair<Instruction *, Value *>> answered;
  /// Uses, of the object or of a pointer derived from it, that need the real thing.
  SmallVector<Use *> escapes;
  /// Addresses and narrowed copies, each after the one that it comes from.
  SmallVector<Instruction *> derived;
  bool isLocked = false;
  bool isPublished = false;

  /// Whether each field is accessed as one type, and none overlaps another.
  bool hasPlainFields() const;

  /// Gives each field a variable, zeroed where the object is allocated.
  void makeVariables(std::vector<AllocaInst *> &variables);
  /// Rewrites the accesses and answered uses that `isVirtual` accepts.
  void rewrite(function_ref<bool(Instruction &)> isVirtual);
  /// Once nothing uses it.
  void eraseAllocation();

private:
  void collect(Instruction &pointer, std::optional<int64_t> offset);
  bool addAnswer(Instruction &user);
  void keepFieldsAlive(Instruction &before);

  bool hasMixedTypes = false;
};

/// Promotes the variables, which frees the objects that they held for the next round.
void finishReplacement(Function &function, std::vector<AllocaInst *> &variables);

} // namespace jaot::ir
