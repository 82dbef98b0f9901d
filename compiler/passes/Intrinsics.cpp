#include "compiler/passes/Intrinsics.h"

#include "compiler/analysis/Constants.h"
#include "compiler/frontend/Expansion.h"
#include "compiler/frontend/Kernels.h"
#include "compiler/passes/Passes.h"
#include "compiler/passes/TypeTests.h"
#include "runtime/threads/Thread.h"

#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/TargetParser/X86TargetParser.h>

namespace jaot::ir {
namespace {

template <Intrinsic::ID Id>
Value *asLlvmIntrinsic(IntrinsicCall call) {
  return call.builder.CreateIntrinsic(call.builder.resultType(), Id, call.builder.arguments());
}

template <Intrinsic::ID Id>
Value *countBits(IntrinsicCall call) {
  Expansion &builder = call.builder;
  Value *count = Id == Intrinsic::ctpop
                     ? builder.CreateUnaryIntrinsic(Id, builder.argument(0))
                     : builder.CreateBinaryIntrinsic(Id, builder.argument(0), builder.getFalse());
  return builder.CreateTrunc(count, builder.getInt32Ty());
}

template <bool IsSigned>
Value *multiplyHigh(IntrinsicCall call) {
  Expansion &builder = call.builder;
  Value *left = builder.CreateIntCast(builder.argument(0), builder.getInt128Ty(), IsSigned);
  Value *right = builder.CreateIntCast(builder.argument(1), builder.getInt128Ty(), IsSigned);
  return builder.CreateTrunc(builder.CreateLShr(builder.CreateMul(left, right), 64), builder.getInt64Ty());
}

template <Intrinsic::ID Id>
Value *exactly(IntrinsicCall call) {
  Expansion &builder = call.builder;
  Value *result = builder.CreateBinaryIntrinsic(Id, builder.argument(0), builder.argument(1));
  builder.throwByOriginalIf(builder.CreateExtractValue(result, 1));
  return builder.CreateExtractValue(result, 0);
}

template <Instruction::BinaryOps Operation>
Value *divideUnsigned(IntrinsicCall call) {
  Expansion &builder = call.builder;
  builder.throwByOriginalIf(builder.CreateIsNull(builder.argument(1)));
  return builder.CreateBinOp(Operation, builder.argument(0), builder.argument(1));
}

Value *power(IntrinsicCall call) {
  Expansion &builder = call.builder;
  if (auto *exponent = dyn_cast<ConstantFP>(builder.argument(1)); exponent && exponent->isExactlyValue(2))
    return builder.CreateFMul(builder.argument(0), builder.argument(0));
  Function *function = builder.unit.leaf("jaotPow", "DDD");
  function->setDoesNotAccessMemory();
  return builder.call(function, builder.arguments());
}

Value *absoluteInteger(IntrinsicCall call) {
  return call.builder.CreateBinaryIntrinsic(Intrinsic::abs, call.builder.argument(0),
                                            call.builder.getFalse());
}

Value *sameBits(IntrinsicCall call) {
  return call.builder.CreateBitCast(call.builder.argument(0), call.builder.resultType());
}

Value *nothing(IntrinsicCall) { return nullptr; }

/// One unsigned comparison, in the form that range-check elimination knows.
Value *checkIndex(IntrinsicCall call) {
  Expansion &builder = call.builder;
  builder.throwByOriginalIf(builder.CreateIsNeg(builder.argument(1)));
  builder.throwByOriginalIf(builder.CreateICmpUGE(builder.argument(0), builder.argument(1)));
  return builder.argument(0);
}

Value *identityHash(IntrinsicCall call) {
  Expansion &builder = call.builder;
  builder.fallBackIf(builder.CreateIsNull(builder.argument(0)));
  Value *status = builder.load(builder.offsetBy(builder.argument(0), layout::statusOffset), Type::Int,
                               builder.unit.aliasTag("status"), AtomicOrdering::Unordered);
  Value *hash = builder.CreateLShr(status, layout::hashShift);
  builder.fallBackIf(builder.CreateIsNull(hash));
  return hash;
}

Value *getClass(IntrinsicCall call) {
  return call.builder.call(Marker::MirrorOf, call.builder.call(Marker::ClassOf, call.builder.argument(0)));
}

Value *isInstance(IntrinsicCall call) {
  Expansion &builder = call.builder;
  Value *klass = builder.call(Marker::ClassOfMirror, builder.argument(0));
  return builder.CreateZExt(builder.call(Marker::InstanceOf, {builder.argument(1), klass}),
                            builder.getInt32Ty());
}

Value *isAssignableFrom(IntrinsicCall call) {
  Expansion &builder = call.builder;
  builder.throwByOriginalIf(builder.CreateIsNull(builder.argument(1)));
  Value *wanted = builder.call(Marker::ClassOfMirror, builder.argument(0));
  return builder.CreateZExt(
      isSubtype(builder, builder.call(Marker::ClassOfMirror, builder.argument(1)), wanted),
      builder.getInt32Ty());
}

/// Interfaces have Object in that place too, and both it and the primitives have nothing.
Value *getSuperclass(IntrinsicCall call) {
  Expansion &builder = call.builder;
  Value *klass = builder.call(Marker::ClassOfMirror, builder.argument(0));
  Value *access = builder.loadMetadata(klass, offsetof(Class, access));
  Value *super = builder.loadMetadata(klass, offsetof(Class, super));
  Value *hasNone = builder.CreateOr(builder.CreateIsNotNull(builder.CreateAnd(access, Access::Interface)),
                                    builder.CreateIsNull(super));
  return shortCircuit(builder, hasNone, builder.unit.object(nullptr),
                      [&] { return builder.call(Marker::MirrorOf, super); });
}

/// A callee's body is shared among its callers and names no processor, so this waits until it is inlined.
bool isForBmi2(const IntrinsicSite &site) {
  Attribute processor = site.call.getFunction()->getFnAttribute("target-cpu");
  SmallVector<StringRef> features;
  if (processor.isValid())
    X86::getFeaturesForCPU(processor.getValueAsString(), features);
  return is_contained(features, "bmi2");
}

template <size_t Offset>
Value *threadRoot(IntrinsicCall call) {
  Expansion &builder = call.builder;
  LoadInst *root = builder.CreateLoad(builder.unit.referenceType, builder.threadField(Offset));
  if (Offset != offsetof(Thread, scopedValueCache))
    root->setMetadata(LLVMContext::MD_nonnull, MDNode::get(builder.getContext(), {}));
  return root;
}

Value *referent(IntrinsicCall call) {
  return call.builder.loadField(call.builder.argument(0), jdkField("java/lang/ref/Reference", "referent"));
}

Value *refersTo(IntrinsicCall call) {
  Value *same = call.builder.CreateICmpEQ(referent(call), call.builder.argument(1));
  return call.builder.CreateZExt(same, call.builder.getInt32Ty());
}

Value *keepAlive(IntrinsicCall call) {
  return call.builder.call(Marker::KeepAlive, call.builder.argument(0));
}
Value *spinWait(IntrinsicCall call) { return call.builder.CreateIntrinsic(Intrinsic::x86_sse2_pause, {}); }

constexpr IntrinsicMethod intrinsics[] = {
    {"java/lang/Class", "getSuperclass", "", getSuperclass},
    {"java/lang/Class", "isAssignableFrom", "", isAssignableFrom},
    {"java/lang/Class", "isInstance", "", isInstance},
    {"java/lang/Double", "doubleToRawLongBits", "", sameBits},
    {"java/lang/Double", "longBitsToDouble", "", sameBits},
    {"java/lang/Float", "floatToRawIntBits", "", sameBits},
    {"java/lang/Float", "intBitsToFloat", "", sameBits},
    {"java/lang/Integer", "bitCount", "", countBits<Intrinsic::ctpop>},
    {"java/lang/Integer", "compress", "", asLlvmIntrinsic<Intrinsic::x86_bmi_pext_32>, isForBmi2},
    {"java/lang/Integer", "divideUnsigned", "", divideUnsigned<Instruction::UDiv>},
    {"java/lang/Integer", "expand", "", asLlvmIntrinsic<Intrinsic::x86_bmi_pdep_32>, isForBmi2},
    {"java/lang/Integer", "numberOfLeadingZeros", "", countBits<Intrinsic::ctlz>},
    {"java/lang/Integer", "numberOfTrailingZeros", "", countBits<Intrinsic::cttz>},
    {"java/lang/Integer", "remainderUnsigned", "", divideUnsigned<Instruction::URem>},
    {"java/lang/Integer", "reverse", "", asLlvmIntrinsic<Intrinsic::bitreverse>},
    {"java/lang/Integer", "reverseBytes", "", asLlvmIntrinsic<Intrinsic::bswap>},
    {"java/lang/Long", "bitCount", "", countBits<Intrinsic::ctpop>},
    {"java/lang/Long", "compress", "", asLlvmIntrinsic<Intrinsic::x86_bmi_pext_64>, isForBmi2},
    {"java/lang/Long", "divideUnsigned", "", divideUnsigned<Instruction::UDiv>},
    {"java/lang/Long", "expand", "", asLlvmIntrinsic<Intrinsic::x86_bmi_pdep_64>, isForBmi2},
    {"java/lang/Long", "numberOfLeadingZeros", "", countBits<Intrinsic::ctlz>},
    {"java/lang/Long", "numberOfTrailingZeros", "", countBits<Intrinsic::cttz>},
    {"java/lang/Long", "remainderUnsigned", "", divideUnsigned<Instruction::URem>},
    {"java/lang/Long", "reverse", "", asLlvmIntrinsic<Intrinsic::bitreverse>},
    {"java/lang/Long", "reverseBytes", "", asLlvmIntrinsic<Intrinsic::bswap>},
    {"java/lang/Math", "abs", "DD", asLlvmIntrinsic<Intrinsic::fabs>},
    {"java/lang/Math", "abs", "FF", asLlvmIntrinsic<Intrinsic::fabs>},
    {"java/lang/Math", "abs", "II", absoluteInteger},
    {"java/lang/Math", "abs", "JJ", absoluteInteger},
    {"java/lang/Math", "addExact", "", exactly<Intrinsic::sadd_with_overflow>},
    {"java/lang/Math", "ceil", "", asLlvmIntrinsic<Intrinsic::ceil>},
    {"java/lang/Math", "copySign", "", asLlvmIntrinsic<Intrinsic::copysign>},
    {"java/lang/Math", "cos", "", asLlvmIntrinsic<Intrinsic::cos>},
    {"java/lang/Math", "exp", "", asLlvmIntrinsic<Intrinsic::exp>},
    {"java/lang/Math", "log", "", asLlvmIntrinsic<Intrinsic::log>},
    {"java/lang/Math", "pow", "", power},
    {"java/lang/Math", "sin", "", asLlvmIntrinsic<Intrinsic::sin>},
    {"java/lang/Math", "tan", "", asLlvmIntrinsic<Intrinsic::tan>},
    {"java/lang/Math", "floor", "", asLlvmIntrinsic<Intrinsic::floor>},
    {"java/lang/Math", "fma", "", asLlvmIntrinsic<Intrinsic::fma>},
    {"java/lang/Math", "max", "DDD", asLlvmIntrinsic<Intrinsic::maximum>},
    {"java/lang/Math", "max", "FFF", asLlvmIntrinsic<Intrinsic::maximum>},
    {"java/lang/Math", "max", "III", asLlvmIntrinsic<Intrinsic::smax>},
    {"java/lang/Math", "max", "JJJ", asLlvmIntrinsic<Intrinsic::smax>},
    {"java/lang/Math", "min", "DDD", asLlvmIntrinsic<Intrinsic::minimum>},
    {"java/lang/Math", "min", "FFF", asLlvmIntrinsic<Intrinsic::minimum>},
    {"java/lang/Math", "min", "III", asLlvmIntrinsic<Intrinsic::smin>},
    {"java/lang/Math", "min", "JJJ", asLlvmIntrinsic<Intrinsic::smin>},
    {"java/lang/Math", "multiplyExact", "III", exactly<Intrinsic::smul_with_overflow>},
    {"java/lang/Math", "multiplyExact", "JJJ", exactly<Intrinsic::smul_with_overflow>},
    {"java/lang/Math", "multiplyHigh", "", multiplyHigh<true>},
    {"java/lang/Math", "rint", "", asLlvmIntrinsic<Intrinsic::roundeven>},
    {"java/lang/Math", "sqrt", "", asLlvmIntrinsic<Intrinsic::sqrt>},
    {"java/lang/Math", "subtractExact", "", exactly<Intrinsic::ssub_with_overflow>},
    {"java/lang/Math", "unsignedMultiplyHigh", "", multiplyHigh<false>},
    {"java/lang/Object", "getClass", "", getClass},
    {"java/lang/Object", "hashCode", "", identityHash},
    {"java/lang/StrictMath", "sqrt", "", asLlvmIntrinsic<Intrinsic::sqrt>},
    {"java/lang/System", "identityHashCode", "", identityHash},
    {"java/lang/Thread", "currentCarrierThread", "", threadRoot<offsetof(Thread, platformThread)>},
    {"java/lang/Thread", "currentThread", "", threadRoot<offsetof(Thread, currentThread)>},
    {"java/lang/Thread", "ensureMaterializedForStackWalk", "", keepAlive},
    {"java/lang/Thread", "onSpinWait", "", spinWait},
    {"java/lang/Thread", "scopedValueCache", "", threadRoot<offsetof(Thread, scopedValueCache)>},
    {"java/lang/VirtualThread", "notifyJvmtiDisableSuspend", "", nothing},
    {"java/lang/VirtualThread", "notifyJvmtiEnd", "", nothing},
    {"java/lang/VirtualThread", "notifyJvmtiMount", "", nothing},
    {"java/lang/VirtualThread", "notifyJvmtiStart", "", nothing},
    {"java/lang/VirtualThread", "notifyJvmtiUnmount", "", nothing},
    {"java/lang/ref/Reference", "reachabilityFence", "", keepAlive},
    {"java/lang/ref/Reference", "refersTo0", "", refersTo},
    {"jdk/internal/util/Preconditions", "checkIndex", "", checkIndex},
};

const IntrinsicMethod *findIntrinsic(const Method &method) {
  if (!method.holder->isJdk())
    return nullptr;
  for (ArrayRef<IntrinsicMethod> table : {ArrayRef(intrinsics), arrayIntrinsics(), reflectionIntrinsics()})
    for (const IntrinsicMethod &row : table)
      if (method.name == row.name && method.holder->name == row.className &&
          (row.shape.empty() || method.shape == row.shape))
        return &row;
  return nullptr;
}

} // namespace

bool isIntrinsic(const Method &method) {
  return findIntrinsic(method) || hasKernel(method) || isUnsafeIntrinsic(method);
}

bool expandIntrinsic(Unit &unit, CallBase &call, const Method &method, ArrayRef<Facts> facts) {
  const IntrinsicMethod *row = findIntrinsic(method);
  bool waits = row && row->applies && !row->applies({unit, call, facts});
  // A callee's shared body keeps the call, as one of its callers may pass what the better form needs.
  if (call.hasFnAttr(fallbackAttribute) ||
      (waits && (!hasKernel(method) || call.getFunction()->hasInternalLinkage())))
    return false;
  Expansion builder(unit, call);
  if (hasKernel(method) && (waits || !row)) {
    KernelCall kernel = callKernel(builder, method, builder.arguments());
    builder.fallBackIf(kernel.isDeclined);
    builder.finish(kernel.result);
  } else {
    builder.finish(row ? row->expand({builder, facts}) : expandUnsafeIntrinsic(builder, method));
  }
  return true;
}

void expandWaitingIntrinsics(Unit &unit, Function &function) {
  for (CallBase *call : callsLastFirst(function)) {
    std::optional<Callee> callee = unit.calleeOf(*call);
    if (!callee || callee->kind != Callee::Direct || !callee->method->isNative() ||
        call->hasFnAttr(fallbackAttribute))
      continue;
    if (const IntrinsicMethod *row = findIntrinsic(*callee->method); row && row->hasGeneralForm) {
      Expansion builder(unit, *call);
      builder.finish(row->expand({builder, {}}));
    }
  }
}

} // namespace jaot::ir
