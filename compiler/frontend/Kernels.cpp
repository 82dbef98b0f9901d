#include "compiler/frontend/Kernels.h"

#include "runtime/kernels/Kernel.h"

#include <llvm/Support/ModRef.h>

namespace jaot::ir {
namespace {

enum class KernelEffects : uint8_t { Reads, Writes, Anything };

struct Kernel {
  const char *function;
  std::string_view className;
  std::string_view name;
  std::string_view shape;
  KernelEffects effects;
};

constexpr Kernel kernels[] = {
#define JAOT_KERNEL(function, className, name, shape, effects)                                               \
  {"jaotKernel" #function, className, name, shape, KernelEffects::effects},
#include "runtime/kernels/Kernels.def"
};

const Kernel *findKernel(const Method &method) {
  for (const Kernel &kernel : kernels)
    if (method.name == kernel.name && method.holder->name == kernel.className &&
        method.shape == kernel.shape && method.holder->isJdk())
      return &kernel;
  return nullptr;
}

} // namespace

bool hasKernel(const Method &method) { return findKernel(method) != nullptr; }

KernelCall callKernel(Builder &builder, const Method &method, ArrayRef<Value *> arguments) {
  const Kernel &kernel = *findKernel(method);
  Type type = method.resultType();
  Function *function = builder.unit.leaf(kernel.function, std::string(method.argumentTypes()) +
                                                              (type == Type::Reference ? 'L' : 'J'));
  if (kernel.effects == KernelEffects::Anything)
    function->removeFnAttr(
        Attribute::WillReturn); // Finding a field by name may wait for a lock, and so stop.
  else
    function->setMemoryEffects(MemoryEffects::argMemOnly(
        kernel.effects == KernelEffects::Reads ? ModRefInfo::Ref : ModRefInfo::ModRef));

  Value *result = builder.call(function, arguments);
  if (type == Type::Reference)
    return {builder.CreateIsNull(result), result};
  Value *isDeclined = builder.CreateICmpEQ(result, builder.getInt64(declined));
  return {isDeclined, builder.fromSlot(result, builder.unit.valueType(type))};
}

} // namespace jaot::ir
