// The VM of the running program, as one compilation sees it.
//
// The compiler's thread is attached, so an object that it has just read is pinned by its stack like any other
// that C++ uses. What goes into IR is pinned from then on, and the thread is safe whenever LLVM alone is at
// work.
#pragma once

#include "compiler/analysis/Profile.h"
#include "compiler/frontend/Vm.h"
#include "runtime/jit/Compilation.h"

namespace jaot::jit {

class LiveVm final : public ir::Vm {
public:
  explicit LiveVm(Compilation &compilation) : compilation(compilation) {}

  void hold(const Object &object) override { compilation.embed(object); }
  String *stringConstant(std::string_view text) override;
  bool isPrepared(const Method &method) override;
  void whileNotReading(FunctionRef<void()> work) override;
  void poll() override;

  /// What the interpreter saw. The code comes to depend on the receivers that this names.
  std::optional<MethodProfile> countsOf(const Method &method);

private:
  Compilation &compilation;
};

} // namespace jaot::jit
