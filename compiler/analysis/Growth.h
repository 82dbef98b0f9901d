// How much inlining a program can afford. Fully optimized, one short method that copies a map can take LLVM a
// second, which a few dozen methods may and a few thousand may not.
#pragma once

#include "runtime/loader/Class.h"

#include <span>
#include <string>

namespace jaot {

struct PlannedMethod;

/// The code near the main class and the libraries have a budget each, which methods share by their size.
class Growth {
public:
  Growth() = default;
  Growth(std::span<const PlannedMethod> planned, const Class &mainClass);

  /// In bytes of bytecode: what the method may take in.
  size_t allowanceOf(const Method &method) const;
  /// Whether it is optimized as in a large program.
  bool isInBulk(const Method &method) const;
  /// All that these depend on, but the method.
  std::string describe() const;

private:
  bool isNearMain(const Method &method) const;
  size_t factorOf(const Method &method) const { return isNearMain(method) ? nearMain : libraries; }

  std::string mainPackages;
  size_t nearMain = SIZE_MAX;
  size_t libraries = SIZE_MAX;
};

} // namespace jaot
