#include "runtime/stack/CompiledCalls.h"

#include "runtime/stack/Convention.h"

namespace jaot {
namespace {

struct OutgoingArguments {
  uint64_t integers[6];
  uint64_t floats[8];
};

/// Comes back in rax and xmm0, where the callee left its result.
struct EitherResult {
  jlong integer;
  jdouble floating;
};

} // namespace

extern "C" EitherResult jaotCallWithArguments(const void *code, const OutgoingArguments *arguments,
                                              const uint64_t *stack, size_t stackCount);

Value callMachineCode(const void *code, const Method &method, const Value *arguments) noexcept {
  return callMachineCode(code, method.shape, arguments);
}

Value callMachineCode(const void *code, std::string_view shape, const Value *arguments) noexcept {
  // Zeroed, so that the collector finds no stale references in the unused words.
  OutgoingArguments outgoing{};
  auto *stack = static_cast<uint64_t *>(__builtin_alloca(shape.size() * sizeof(uint64_t)));
  unsigned stackCount =
      forEachArgument(shape.substr(0, shape.size() - 1), outgoing.integers, outgoing.floats, stack,
                      [&](unsigned slot, uint64_t &word) { word = arguments[slot].j; });
  EitherResult result = jaotCallWithArguments(code, &outgoing, stack, stackCount);
  auto type = static_cast<Type>(shape.back());
  return type == Type::Float || type == Type::Double ? Value{.d = result.floating}
                                                     : Value{.j = result.integer};
}

} // namespace jaot
