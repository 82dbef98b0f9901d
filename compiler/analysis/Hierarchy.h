// Which classes a virtual call is likely to meet. The world is open, so these are guesses to be guarded.
#pragma once

#include "compiler/analysis/Program.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

#include <memory>
#include <set>

namespace jaot {

/// A method that a call may select, and the known classes that select it.
struct LikelyTarget {
  /// Of any more, only their number counts.
  static constexpr size_t mostReceiversCompared = 4;

  Method *method;
  llvm::SmallVector<Class *, 2> receivers;
  uint64_t count = 0; // In a profile.
};

/// The entry for this method, which is added if it is new. Null for null.
LikelyTarget *targetFor(llvm::SmallVectorImpl<LikelyTarget> &targets, Method *selected);

class Hierarchy {
public:
  Hierarchy() = default;
  explicit Hierarchy(const Program &program);

  /// Whose classes a guess is made from.
  enum Source : uint8_t { AllLoaded, InstantiatedByApplication, Usual, SourceCount };

  /// The arguments of likelyTargets; or, with no method, of countSubtypes.
  struct Question {
    Class *bound;
    Method *resolved = nullptr;
    Source source = AllLoaded;
    uint8_t limit = 0;

    auto operator<=>(const Question &) const = default;
  };
  /// A copy that adds what it is asked to a set.
  Hierarchy noting(std::set<Question> &asked) const;

  /// Empty if there would be more than `limit`.
  llvm::SmallVector<LikelyTarget, 2> likelyTargets(Source source, Class &bound, Method &resolved,
                                                   unsigned limit) const;

  /// Of those that are loaded and can have instances.
  size_t countSubtypes(Class &bound) const;
  bool knowsAllSubtypes(const Class &type) const;
  /// Whether these are all that a call on this type can select, now and for ever.
  bool areAllTargets(Class &bound, llvm::ArrayRef<LikelyTarget> targets) const;
  bool isOfPack() const { return isPack; }
  /// The class that a field's value probably has, or null.
  Class *likelyValueOf(const Field &field) const { return tables->fieldValues.lookup(&field); }

private:
  struct Tables {
    llvm::DenseMap<const Class *, std::vector<Class *>> subtypes[SourceCount];
    llvm::DenseMap<const Field *, Class *> fieldValues;
  };

  std::span<Class *const> subtypesFor(const Question &question) const;

  bool isPack = false;
  bool isSealed = false;
  std::shared_ptr<Tables> tables = std::make_shared<Tables>();
  std::set<Question> *questions = nullptr;
};

} // namespace jaot
