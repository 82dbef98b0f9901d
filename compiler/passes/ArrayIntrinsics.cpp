// Copying, making and comparing arrays, and the byte arrays behind strings.
#include "compiler/frontend/Expansion.h"
#include "compiler/passes/Intrinsics.h"

#include <llvm/Support/ModRef.h>

namespace jaot::ir {
namespace {

Class *arrayBound(const Facts &facts) {
  return facts.bound() && facts.bound()->isArray() ? facts.bound() : nullptr;
}

void copyElements(Builder &builder, Value *target, Value *source, Value *count, Type element) {
  count = builder.CreateZExt(count, builder.getInt64Ty());
  CallBase *copy = nullptr;
  if (element == Type::Reference) {
    Function *function = builder.unit.leaf("jaotCopyReferences", "LLJV");
    function->setMemoryEffects(MemoryEffects::argMemOnly() | MemoryEffects::inaccessibleMemOnly());
    copy = builder.call(function, {target, source, count});
  } else {
    Align alignment(1ULL << sizeShiftOf(element));
    copy = builder.CreateMemMove(target, alignment, source, alignment,
                                 builder.CreateShl(count, sizeShiftOf(element)));
  }
  copy->setMetadata(LLVMContext::MD_tbaa, builder.unit.elementTag(element));
}

Value *arraycopy(IntrinsicCall call) {
  Expansion &builder = call.builder;
  Class *sourceBound = arrayBound(call.facts[0]);
  Class *targetBound = arrayBound(call.facts[2]);
  Type element = (sourceBound ? sourceBound : targetBound)->elementType;
  Value *source = builder.argument(0);
  Value *target = builder.argument(2);
  Value *count = builder.argument(4);

  builder.throwByOriginalIf(builder.CreateOr(builder.CreateIsNull(source), builder.CreateIsNull(target)));
  Value *targetClass = builder.call(Marker::ClassOf, target);
  Value *differ = builder.CreateICmpNE(builder.call(Marker::ClassOf, source), targetClass);
  if (element != Type::Reference) {
    builder.throwByOriginalIf(differ);
  } else if (sourceBound) {
    // Whatever a source holds fits an array of its declared type.
    builder.fallBackIf(
        builder.CreateAnd(differ, builder.CreateICmpNE(targetClass, builder.unit.address(sourceBound))));
  } else {
    builder.fallBackIf(differ);
  }

  auto overruns = [&](Value *array, Value *index) {
    return builder.CreateICmpSGT(index, builder.CreateSub(builder.call(Marker::Length, array), count));
  };
  Value *negative = builder.CreateIsNeg(builder.CreateOr({builder.argument(1), builder.argument(3), count}));
  Value *sourceOverruns = overruns(source, builder.argument(1));
  builder.throwByOriginalIf(
      builder.CreateOr({negative, sourceOverruns, overruns(target, builder.argument(3))}));
  Value *from = builder.elementAddress(source, builder.argument(1), element);
  copyElements(builder, builder.elementAddress(target, builder.argument(3), element), from, count, element);
  return nullptr;
}

Value *cloneArray(IntrinsicCall call) {
  Expansion &builder = call.builder;
  Type element = arrayBound(call.facts[0])->elementType;
  Value *original = builder.argument(0);
  Value *length = builder.call(Marker::Length, original);
  Value *copy = builder.call(Marker::NewArray, {builder.call(Marker::ClassOf, original), length,
                                                builder.getInt32(sizeShiftOf(element))});
  Value *from = builder.elementAddress(original, builder.getInt32(0), element);
  copyElements(builder, builder.elementAddress(copy, builder.getInt32(0), element), from, length, element);
  builder.call(Marker::Publish, copy);
  return copy;
}

/// Array.newInstance, for arrays of references whose class exists.
Value *newArray(IntrinsicCall call) {
  Expansion &builder = call.builder;
  builder.throwByOriginalIf(builder.CreateIsNull(builder.argument(0)));
  builder.throwByOriginalIf(builder.CreateIsNeg(builder.argument(1)));
  Value *component = builder.call(Marker::ClassOfMirror, builder.argument(0));
  Value *arrayClass = builder.loadMetadata(component, offsetof(Class, arrayClass));
  builder.fallBackIf(builder.CreateIsNull(arrayClass));
  builder.fallBackIf(builder.CreateNot(builder.isObjectArrayClass(arrayClass)));
  return builder.call(Marker::NewArray,
                      {arrayClass, builder.argument(1), builder.getInt32(sizeShiftOf(Type::Reference))});
}

// StringUTF16 has checked the index already.
Value *charAddress(Expansion &builder) {
  return builder.elementAddress(builder.argument(0), builder.argument(1), Type::Char);
}

Value *getChar(IntrinsicCall call) {
  return call.builder.load(charAddress(call.builder), Type::Char, call.builder.unit.elementTag(Type::Byte));
}

Value *putChar(IntrinsicCall call) {
  Expansion &builder = call.builder;
  builder.store(builder.argument(2), charAddress(builder), Type::Char, builder.unit.elementTag(Type::Byte));
  return nullptr;
}

constexpr IntrinsicMethod arrayMethods[] = {
    {"java/lang/Object", "clone", "", cloneArray,
     [](const IntrinsicSite &site) { return arrayBound(site.facts[0]) != nullptr; }},
    {"java/lang/StringUTF16", "getChar", "", getChar},
    {"java/lang/StringUTF16", "putChar", "", putChar},
    {"java/lang/System", "arraycopy", "", arraycopy,
     [](const IntrinsicSite &site) { return arrayBound(site.facts[0]) || arrayBound(site.facts[2]); }},
    {"java/lang/reflect/Array", "newArray", "", newArray},
};

} // namespace

ArrayRef<IntrinsicMethod> arrayIntrinsics() { return arrayMethods; }

} // namespace jaot::ir
