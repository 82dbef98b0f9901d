// A new member moves those after it, and nearly all code has their addresses: for stack traces, and for calls
// through tables. So a program's IR and object files have numbers instead, in the order in which their unit
// met the methods, and stay valid in the cache. backend/MethodAddresses.cpp fills the addresses in.
#pragma once

#include "runtime/loader/Class.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/LLVMContext.h>

#include <vector>

namespace jaot::ir {

/// With a number after it: the symbol that stands for a Method's address.
constexpr std::string_view methodSymbolPrefix = "jaot.method.";

/// A unit's context, which even the code generator can get at.
class NumberingContext final : public llvm::LLVMContext {
public:
  static NumberingContext &of(llvm::LLVMContext &context) { return static_cast<NumberingContext &>(context); }

  unsigned numberOf(Method &method) {
    auto [known, isNew] = numbers.try_emplace(&method, numbered.size());
    if (isNew)
      numbered.push_back(&method);
    return known->second;
  }
  std::string symbolFor(Method &method) {
    return std::string(methodSymbolPrefix) + std::to_string(numberOf(method));
  }
  std::span<Method *const> methods() const { return numbered; }

  /// Otherwise code has the addresses themselves.
  bool usesMethodSymbols = false;

private:
  std::vector<Method *> numbered;
  llvm::DenseMap<const Method *, unsigned> numbers;
};

} // namespace jaot::ir
