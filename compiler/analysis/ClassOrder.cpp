#include "compiler/analysis/ClassOrder.h"

#include "compiler/analysis/MethodPatterns.h"
#include "compiler/analysis/PackUse.h"
#include "compiler/support/Diagnostics.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

namespace jaot {
namespace {

/// What programs call, the commonest first. Each brings all that it reaches.
constexpr std::string_view commonCalls[] = {
    "java/io/PrintStream.println",     "java/util/Collection.stream",
    "java/util/stream/Collectors.to*", "java/util/concurrent/Executors.new*",
    "java/lang/String.split",          "java/nio/file/Files.read*",
    "java/lang/String.format",         "java/lang/reflect/Method.invoke"};

} // namespace

std::vector<std::string> findCommonClasses() {
  Program callers;
  llvm::SetVector<const Class *> classes;
  for (std::string_view pattern : commonCalls) {
    std::vector<Method *> methods = methodsMatching(pattern);
    if (methods.empty())
      warn("ClassOrder.cpp: this JDK has no ", pattern);
    for (Method *method : methods)
      callers.methods.push_back({method, Tier::Optimized});
    Reached reached = findPackUse(callers, nullptr).reached;
    auto made = llvm::to_vector(reached.instantiated.keys());
    llvm::sort(made);
    for (const Method *method : reached.methods.keys())
      classes.insert(method->holder);
    classes.insert_range(made);
  }
  std::vector<std::string> names;
  for (const Class *klass : classes)
    if (klass->inStore)
      names.emplace_back(klass->name.view());
  return names;
}

} // namespace jaot
