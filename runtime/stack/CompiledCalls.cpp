#include "runtime/stack/CompiledCalls.h"

#include "runtime/stack/Convention.h"

namespace jaot {

Value callMachineCode(const void *code, const Method &method, const Value *arguments) noexcept {
  return callMachineCode(code, method.shape, arguments);
}

Value callMachineCode(const void *code, std::string_view shape, const Value *arguments) noexcept {
  return callMachineCodeStreamed(code, shape, [&](Type, unsigned slot) { return arguments[slot]; });
}

} // namespace jaot
