// Which classes a virtual call is likely to meet. The world is open, so these are guesses to be guarded.
#pragma once

#include "compiler/analysis/Sightings.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

namespace jaot {

/// A method that a call may select, and the known classes that select it.
struct LikelyTarget {
  Method *method;
  llvm::SmallVector<Class *, 2> receivers;
  uint64_t count = 0; // In a profile.
};

class Hierarchy {
public:
  Hierarchy() = default;
  explicit Hierarchy(const Program &program);

  /// Whose classes a guess is made from.
  enum Source : uint8_t { AllLoaded, InstantiatedByApplication, Usual, SourceCount };

  /// Empty if there would be more than `limit`.
  llvm::SmallVector<LikelyTarget, 2> likelyTargets(Source source, Class &bound, Method &resolved,
                                                   unsigned limit) const;

  bool knowsAllSubtypes(const Class &type) const;
  /// Whether these are all that a call on this type can select, now and for ever.
  bool areAllTargets(const Class &bound, llvm::ArrayRef<LikelyTarget> targets) const;
  bool isOfPack() const { return isPack; }
  /// The class that a field's value probably has, or null.
  Class *likelyValueOf(const Field &field) const { return sightings.fieldValues.lookup(&field); }
  llvm::ArrayRef<Class *> seenInstantiated() const { return sightings.instantiated.getArrayRef(); }

private:
  bool isPack = false;
  bool isSealed = false;
  Sightings sightings;
  llvm::DenseMap<const Class *, std::vector<Class *>> subtypes[SourceCount];
};

} // namespace jaot
