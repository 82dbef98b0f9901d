// Decides which of the JDK pack's code goes into an executable. The interpreter runs the rest from the store,
// so a wrong guess costs time and nothing else.
//
// The search starts from what the runtime calls and from every method that is compiled with the program. It
// knows the snapshot: a static field that is read leads to its objects, and on through the fields that are
// read. Rapid type analysis alone would reach a third of java.base from any program, so in the pack's own
// code it skips the way to a throw that the program never catches, and the rare paths that PackUse.def lists.
#pragma once

#include "compiler/analysis/Program.h"
#include "compiler/analysis/TypeAnalysis.h"

#include <llvm/ADT/StringRef.h>

namespace jaot {

/// How much of what a program runs can be seen in its code.
enum class Openness : uint8_t {
  Closed,
  Reflective, // It calls methods by name. The code that any program might run hot is kept too.
  Extensible, // It runs code that the build has not seen. All is kept.
};

struct PackUse {
  Reached reached;
  /// Those of the snapshot that the fields which reached code reads lead to.
  llvm::DenseSet<const Object *> readObjects;
  Openness openness = Openness::Closed;
  /// The method that opens the program, and what it does; or no method, and the option that does.
  Reason opener;
  /// The pack's methods that the executable has no code for.
  llvm::DenseSet<Method *> dropped;
  /// Methods that are likely to run, the nearest to `main` first.
  std::vector<Method *> likelyRun;
  /// By name: classes whose class file it may well read, for reflection, a stack trace or the interpreter.
  llvm::DenseSet<llvm::StringRef> likelyRead;
  /// Otherwise only the numbers and dates in a JDK exception's message depend on the locale.
  bool readsLocaleData = true;
  bool loadsForeignCode = false;
};

/// `openingOption` is one that makes any program Extensible, or null. The heap is frozen. While the pack is
/// built there is no main class.
PackUse findPackUse(const Program &program, const char *openingOption);

/// For the pack's build: the patterns in PackUse.def that match nothing in this JDK.
std::vector<std::string_view> findStalePackPatterns();

} // namespace jaot
