// One job for the compiler that an executable built with --jit carries: see compiler/jit.
#pragma once

#include "runtime/jit/Candidate.h"
#include "runtime/jit/CodeMemory.h"
#include "runtime/stack/CodeTable.h"

#include <unordered_set>
#include <utility>

namespace jaot::jit {

/// An object that code depends on. When it dies, the code is thrown away.
struct Dependency {
  Handle handle;
  bool isEmbedded; // The code has its address, so it must not move.
};

class Compilation {
public:
  Compilation(Candidate &candidate, Level level);
  ~Compilation();
  Compilation(const Compilation &) = delete;
  Compilation &operator=(const Compilation &) = delete;

  Candidate &candidate;
  const Level level;
  const std::optional<LoopRange> loop;

  /// Keeps the object alive and in place from now on, and in place for as long as the code is of use.
  void embed(const Object &object, HandleKind kind = HandleKind::WeakInFullCollection);
  /// Keeps the class loaded from now on. The code will not outlast it.
  void dependOn(const Class &klass);
  std::vector<Dependency> takeDependencies() { return std::exchange(dependencies, {}); }

  // What the compiler made.
  CodeBlock block;
  CodeAddress entry = 0;
  std::span<const FunctionEntry> functions; // Empty if it calls nothing.

private:
  std::vector<Dependency> dependencies;
  std::unordered_set<Object *> pinned;
  std::unordered_set<const Class *> classes;
  std::vector<Handle> mirrors;
};

/// Both run on the compiler's thread, which is attached and running. They give what went wrong, if anything.
[[gnu::weak]] std::optional<std::string> startCompiler();
[[gnu::weak]] std::optional<std::string> compile(Compilation &compilation);

/// For a failure that LLVM cannot return from. The program goes on without it, and this never returns.
[[noreturn]] void abandonCompiler(std::string_view reason);

} // namespace jaot::jit
