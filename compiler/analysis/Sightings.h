// Which objects an application's own code is seen to make. They are the likeliest receivers of its calls.
#pragma once

#include "runtime/loader/Class.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>

namespace jaot {

struct PlannedMethod;

struct Sightings {
  llvm::SetVector<Class *> instantiated;
  /// For each field that is set straight to new objects: their class, or null if it varies.
  llvm::DenseMap<const Field *, Class *> fieldValues;
  /// The JDK's loops that feed the application's parallel streams.
  llvm::SetVector<Method *> parallelLoops;
};

Sightings findSightings(std::span<const PlannedMethod> planned);

} // namespace jaot
