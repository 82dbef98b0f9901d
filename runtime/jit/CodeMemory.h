// Memory for the code that is made at run time. No page of it is ever writable and executable at once, and
// none that threads may be running is ever writable.
#pragma once

#include <cstdint>
#include <span>

namespace jaot::jit {

// Within reach of the executable's own code, so that both use the small code model.
constexpr uintptr_t codeStart = 0x1000'0000;
constexpr uintptr_t codeEnd = 0x1400'0000;
constexpr size_t codeAlignment = 64;

constexpr bool isRunTimeCode(uintptr_t address) { return address - codeStart < codeEnd - codeStart; }

struct CodeBlock {
  uintptr_t address = 0;
  size_t size = 0;

  bool contains(uintptr_t other) const { return other - address < size; }
};

/// False if the system forbids making code.
bool reserveCodeMemory();
/// Empty if there is no room.
CodeBlock allocateCode(size_t size);
/// For one thread at a time.
[[nodiscard]] bool writeCode(uintptr_t address, std::span<const char> bytes);
void freeCode(CodeBlock block);

} // namespace jaot::jit
