// The Java-level optimizer: folds, devirtualizes, pulls in callees' bytecode and inlines it, round after
// round, since each step shows the next one exact types and constants.
#pragma once

#include "compiler/passes/Guards.h"
#include "compiler/passes/InliningCosts.h"
#include "compiler/passes/Passes.h"

namespace jaot::ir {

class Inliner {
public:
  /// `simplify` runs LLVM's cheap clean-ups; a thorough one also forwards stores across branches.
  Inliner(Unit &unit, const Hierarchy &hierarchy, const Profile &profile,
          function_ref<void(Function &, bool thorough)> simplify);
  ~Inliner();

  void optimize(Method &method, Function &function, InliningPolicy policy);
  /// For the quick tier: only the intrinsics that are smaller than a call.
  void expandIntrinsics(Function &function);

private:
  struct CalleeInfo {
    bool isIntrinsic = false;
    bool canInline = false;
    MethodTraits traits;
    bool isBodyStarted = false;
    Function *body = nullptr; // Translated and tidied once, then copied into each caller.
  };

  CalleeInfo &infoOf(Method &method);
  Function *bodyOf(Method &method);
  std::vector<Site> findSites(Root &root);
  bool wants(const Root &root, const Site &site, Method &callee);
  bool improve(Root &root, const Site &site);
  bool runRound(Root &root);
  void exposeFreshObjects(Root &root);

  Unit &unit;
  const Hierarchy &hierarchy;
  const Profile &profile;
  function_ref<void(Function &, bool)> simplify;
  StableArrays stableArrays;
  std::map<Method *, CalleeInfo> callees;
};

} // namespace jaot::ir
