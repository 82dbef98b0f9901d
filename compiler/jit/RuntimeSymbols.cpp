#include "compiler/jit/RuntimeSymbols.h"

namespace jaot::jit {

// Only the addresses matter, so all are declared alike.
namespace symbols {
#define JAOT_SYMBOL(name) void name() asm(#name);
#include "compiler/jit/RuntimeSymbols.def"
} // namespace symbols

uintptr_t findRuntimeSymbol(std::string_view name) {
#define JAOT_SYMBOL(symbol)                                                                                  \
  if (name == #symbol)                                                                                       \
    return reinterpret_cast<uintptr_t>(&symbols::symbol);
#include "compiler/jit/RuntimeSymbols.def"
  return 0;
}

} // namespace jaot::jit
