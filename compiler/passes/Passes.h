// jaot's own passes, in the order of the pipeline. Those that return a bool say whether they changed
// anything.
#pragma once

#include "compiler/analysis/Hierarchy.h"
#include "compiler/frontend/Unit.h"

#include <llvm/IR/PassManager.h>

#include <map>

namespace jaot::ir {

/// Arrays, by their address, whose elements are @Stable, and to how many dimensions.
using StableArrays = std::map<const char *, unsigned>;

// These read the VM.

/// For --profile-generate. Like the next, it takes a function straight from the front end.
void insertCounters(Unit &unit, Method &method, Function &function);
void weighBranches(const Profile &profile, Method &method, Function &function);
/// Folds what types and the snapshot decide: constant fields, type tests, dispatch and initialization checks.
bool foldJava(Unit &unit, Method &method, Function &function, StableArrays &stableArrays);
/// Gives a new object a copy of the loop that uses it, apart from the rare path that brings another object
/// there.
bool splitMerges(Unit &unit, Function &function);
/// Replaces loads from objects that have not escaped yet with what was stored there.
bool forwardFreshFields(Unit &unit, Function &function);
/// Peels one turn off one loop that walks a chain of new objects.
bool peelWalks(Unit &unit, Function &function);
/// Lets code that only reads what an enum's `values()` gives read the original.
void shareEnumValues(Unit &unit, Function &function);
/// Turns a throw that the same function catches into a branch.
bool branchLocalThrows(Unit &unit, Function &function);
/// Expands calls, type tests and whatever else needs a look at a class.
void lowerTypesAndCalls(Unit &unit, Function &function, Tier tier);

// These depend on the IR alone, which is what lets their result be cached by its hash.

/// Keeps the fields of objects that do not escape in registers, and drops their locks.
bool replaceScalars(Unit &unit, Function &function);
/// Allocates each remaining object only when and if it escapes.
void delayAllocations(Unit &unit, Function &function);
/// Tests before a loop whether the classes that it needs are initialized.
bool hoistInitializationChecks(Unit &unit, Function &function);
/// Moves the rare calls that keep a loop from being optimized out of it.
bool makeSideExits(Function &function);
/// Peels the first turn off each inner loop that repeats a check whose outcome cannot change.
bool peelLoops(Function &function, FunctionAnalysisManager &analyses);
/// Adds the check of the stack on entry, and polls in loops.
void insertSafepoints(Unit &unit, Function &function, FunctionAnalysisManager &analyses, Tier tier);
/// Keeps an array visible to the collector while a pointer derived from it, perhaps out of bounds, is in use.
void keepBasesAlive(Function &function);
void insertBarriers(Unit &unit, Function &function, Tier tier);
/// Expands the remaining markers: allocation, locks and header fields.
void lowerObjects(Unit &unit, Function &function, Tier tier);
/// Drops fences that a later one serves for, and gives locked instructions a plain twin for a lone thread.
void relaxAtomics(Unit &unit, Function &function);
/// Turns narrowing into shifts and snapshot objects into numbers. References are ordinary pointers from here
/// on.
void lowerReferences(Unit &unit, const DataLayout &targetLayout);

/// The calls of a function, last first: expanding them in that order splits each block in linear time.
inline SmallVector<CallBase *, 0> callsLastFirst(Function &function) {
  SmallVector<CallBase *, 0> calls;
  for (BasicBlock &block : reverse(function))
    for (Instruction &instruction : reverse(block))
      if (auto *call = dyn_cast<CallBase>(&instruction))
        calls.push_back(call);
  return calls;
}

} // namespace jaot::ir
