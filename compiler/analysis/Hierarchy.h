// Which classes a virtual call is likely to meet. The world is open, so these are guesses to be guarded.
#pragma once

#include "compiler/analysis/Program.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

namespace jaot {

/// A method that a call may select, and the known classes that select it.
struct LikelyTarget {
  Method *method;
  llvm::SmallVector<Class *, 2> receivers;
};

class Hierarchy {
public:
  explicit Hierarchy(const Program &program);

  /// Empty if there would be more than `limit`.
  llvm::SmallVector<LikelyTarget, 2> likelyTargets(Class &bound, Method &resolved, unsigned limit) const;

private:
  using Subtypes = llvm::DenseMap<const Class *, std::vector<Class *>>;

  Subtypes concrete;
  Subtypes instantiatedByApplication;
  Subtypes usual;
};

} // namespace jaot
