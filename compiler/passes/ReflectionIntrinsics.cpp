// What reflection and method handles rest on. Each of these has a better form for an operand that is a
// constant, so it waits to see whether inlining makes it one.
#include "compiler/analysis/Constants.h"
#include "compiler/frontend/Expansion.h"
#include "compiler/passes/Intrinsics.h"

namespace jaot::ir {
namespace {

constexpr std::string_view callee = "jdk/internal/reflect/Callee";
constexpr unsigned wordRegisters = 6;

Class *constantClassOf(const Unit &unit, const Value *mirror) {
  auto *object = reinterpret_cast<Object *>(unit.heapAddressOf(mirror));
  if (!object || object->klass->name != "java/lang/Class")
    return nullptr;
  return object->load<Compact<Class>>(jdkField("java/lang/Class", "vmClass").offset);
}

bool takesConstantClass(const IntrinsicSite &site) {
  return constantClassOf(site.unit, site.call.getArgOperand(1)) != nullptr;
}

bool takesConstantMethod(const IntrinsicSite &site) { return isa<ConstantInt>(site.call.getArgOperand(0)); }

Value *ensureInitialized(IntrinsicCall call) {
  Expansion &builder = call.builder;
  Class *known = constantClassOf(builder.unit, builder.argument(1));
  if (!known || !known->isInitialized())
    builder.call(Marker::Initialize, builder.call(Marker::ClassOfMirror, builder.argument(1)));
  return nullptr;
}

/// The bits of the word at Class::access that rule out allocating inline.
uint32_t specialAllocationMask() {
  static_assert(offsetof(Class, access) % sizeof(uint32_t) == 0);
  Class special{};
  special.access = Access::Abstract | Access::Interface;
  special.hasFinalizer = true;
  uint32_t mask = 0;
  std::memcpy(&mask, reinterpret_cast<const char *>(&special) + offsetof(Class, access), sizeof(mask));
  return mask;
}

Value *allocateInstance(IntrinsicCall call) {
  Expansion &builder = call.builder;
  Class &mirrorClass = jdkClass("java/lang/Class");
  Class *known = constantClassOf(builder.unit, builder.argument(1));
  if (known && !known->isAbstract() && !known->isInterface() && known != &mirrorClass) {
    ensureInitialized(call);
    return builder.newInstance(*known);
  }
  builder.throwByOriginalIf(builder.CreateIsNull(builder.argument(1)));
  Value *klass = builder.call(Marker::ClassOfMirror, builder.argument(1));
  Value *flags =
      builder.CreateAnd(builder.loadMetadata(klass, offsetof(Class, access)), specialAllocationMask());
  builder.fallBackIf(builder.CreateOr(builder.CreateIsNotNull(flags),
                                      builder.CreateICmpEQ(klass, builder.unit.address(&mirrorClass))));
  builder.call(Marker::Initialize, klass);
  return builder.call(Marker::NewInstance,
                      {klass, builder.loadMetadata(klass, offsetof(Class, instanceSize))});
}

Value *addressOf(IntrinsicCall call) {
  return call.builder.CreatePtrToInt(call.builder.argument(0), call.builder.getInt64Ty());
}

/// Between a Java value and the whole register that carries it, in either direction.
Value *reinterpret(Builder &builder, Value *value, llvm::Type *type) {
  llvm::Type *from = value->getType();
  if (from == type)
    return value;
  if (type->isPointerTy()) {
    auto *address = dyn_cast<PtrToIntOperator>(value);
    return address ? address->getPointerOperand() : builder.CreateIntToPtr(value, type);
  }
  Value *bits = builder.CreateBitCast(value, builder.getIntNTy(from->getScalarSizeInBits()));
  return builder.CreateBitCast(
      builder.CreateZExtOrTrunc(bits, builder.getIntNTy(type->getScalarSizeInBits())), type);
}

/// Which of Callee's three calls suits a result.
llvm::Type *registerFor(Builder &builder, llvm::Type *type) {
  return type->isPointerTy()         ? type
         : type->isFloatingPointTy() ? builder.getDoubleTy()
                                     : builder.getInt64Ty();
}

Value *callWithRegisters(IntrinsicCall call) {
  Expansion &builder = call.builder;
  Unit &unit = builder.unit;
  SmallVector<Value *> all = builder.arguments();
  ArrayRef<Value *> words = ArrayRef(all).slice(1, wordRegisters);
  ArrayRef<Value *> floats = ArrayRef(all).drop_front(1 + wordRegisters);

  // The tests that lead to another of the three calls, or to none, may have yet to be folded.
  Method *target = metadataOf<Method>(all.front());
  FunctionType *type = target ? unit.functionType(target->shape) : nullptr;
  size_t floatCount = type ? count_if(type->params(), std::mem_fn(&llvm::Type::isFloatingPointTy)) : 0;
  if (!type || target->isSignaturePolymorphic || floatCount > floats.size() ||
      type->getNumParams() - floatCount > words.size() ||
      registerFor(builder, type->getReturnType()) != builder.resultType())
    return builder.callWithR10(unit.stub("jaotInvokeMember"), all.front(), builder.resultType(),
                               ArrayRef(all).drop_front());

  SmallVector<Value *> arguments;
  for (llvm::Type *parameter : type->params())
    arguments.push_back(
        reinterpret(builder, (parameter->isFloatingPointTy() ? floats : words).consume_front(), parameter));
  Value *result = builder.call(target->dispatchIndex == Method::noDispatchIndex
                                   ? unit.directCallee(*target)
                                   : unit.dispatchCallee(*target->holder, *target),
                               arguments);
  return result->getType()->isVoidTy() ? builder.getInt64(0)
                                       : reinterpret(builder, result, builder.resultType());
}

constexpr IntrinsicMethod reflectionMethods[] = {
    {"jdk/internal/misc/Unsafe", "allocateInstance", "", allocateInstance, takesConstantClass, true},
    {"jdk/internal/misc/Unsafe", "ensureClassInitialized0", "", ensureInitialized, takesConstantClass, true},
    {callee, "addressOf", "", addressOf},
    {callee, "callForFloat", "", callWithRegisters, takesConstantMethod, true},
    {callee, "callForReference", "", callWithRegisters, takesConstantMethod, true},
    {callee, "callForWord", "", callWithRegisters, takesConstantMethod, true},
};

} // namespace

ArrayRef<IntrinsicMethod> reflectionIntrinsics() { return reflectionMethods; }

} // namespace jaot::ir
