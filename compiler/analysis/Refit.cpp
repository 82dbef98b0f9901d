#include "compiler/analysis/Refit.h"

#include "compiler/analysis/MethodTraits.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Resolution.h"

#include <llvm/ADT/DenseSet.h>

namespace jaot {
namespace {

// These bound the time that refitting without a profile adds to a build.
constexpr unsigned maxCallDepth = 6;
constexpr size_t maxGuessedMethods = 16;
constexpr size_t maxGuessedTargets = 3;
constexpr uint64_t minTrainingWork = 20'000;

class CallBackSearch {
public:
  explicit CallBackSearch(const Program &program) : program(program) {}

  std::vector<Method *> run() {
    for (auto [method, tier] : program.methods)
      seen.insert(method);
    found.insert_range(program.sightings.parallelLoops);
    size_t start = 0;
    for (unsigned depth = 0; depth <= maxCallDepth; ++depth)
      for (size_t end = seen.size(); start < end; ++start)
        if (Method *method = seen[start];
            followCalls(*method) && depth > 0 && found.size() < maxGuessedMethods)
          found.insert(method);
    return {found.begin(), found.end()};
  }

private:
  void reach(Method *method) {
    const MethodProfile *counts = method ? program.profile.of(*method) : nullptr;
    if (counts && method->isCompiled && !method->isNative())
      seen.insert(method);
  }

  /// Whether the call has so few targets among the program's lambdas and classes that they would be guessed.
  bool followDispatch(Method &resolved) {
    size_t targets = 0;
    bool hasOwn = false;
    for (Class *klass : program.sightings.instantiated) {
      if (!klass->isSubtypeOf(*resolved.holder))
        continue;
      reach(trySelectMethod(*klass, resolved));
      hasOwn |= klass->isHidden || !klass->isJdk();
      ++targets;
    }
    return resolved.holder->isInterface() && hasOwn && targets <= maxGuessedTargets;
  }

  /// Whether the method is busy, and calls the program back.
  bool followCalls(Method &method) {
    const MethodProfile *counts = program.profile.of(method);
    bool callsBack = false;
    forEachInstruction(method, [&](const Instruction &call) {
      Method *callee = calleeOf(method, call);
      reach(callee);
      if (callee && callee->dispatchIndex != Method::noDispatchIndex && callee->holder->super)
        callsBack |= followDispatch(*callee);
    });
    return callsBack && counts && counts->work >= minTrainingWork && traitsOf(method, counts).hasLoop;
  }

  const Program &program;
  llvm::SetVector<Method *> seen;
  llvm::SetVector<Method *> found;
};

std::vector<Method *> findHotPackMethods(const Program &program) {
  llvm::DenseSet<const Method *> planned;
  for (const PlannedMethod &each : program.methods)
    planned.insert(each.method);
  std::vector<Method *> hot;
  forEachClass([&](Class &klass) {
    for (Method &method : klass.methods)
      if (method.isCompiled && !method.isNative() && !planned.contains(&method) &&
          program.profile.isHot(method))
        hot.push_back(&method);
  });
  return hot;
}

} // namespace

std::vector<Method *> choosePackMethodsToRefit(const Program &program) {
  if (program.profile.hasOwnCounts())
    return findHotPackMethods(program);
  if (program.isLarge())
    return {};
  return CallBackSearch(program).run();
}

} // namespace jaot
