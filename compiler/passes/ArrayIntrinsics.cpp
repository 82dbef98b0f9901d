// Cloning objects; copying and making arrays; and the byte arrays behind strings.
#include "compiler/analysis/Constants.h"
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
    Function *function = builder.unit.leaf(copyReferencesLeaf, "LLJV");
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

bool canClone(const IntrinsicSite &site) {
  constexpr size_t maxFields = 16;
  Class *bound = site.facts[0].bound();
  return bound &&
         (bound->isArray() || (!bound->isAbstract() && bound->isSubtypeOf(jdkClass("java/lang/Cloneable")) &&
                               !bound->hasFinalizer && bound->referenceKind == ReferenceKind::None &&
                               instanceFieldsOf(*bound).size() <= maxFields));
}

/// Field by field, which lets the optimizer follow them. A subclass's instance is left to the runtime.
Value *clone(IntrinsicCall call) {
  Class &klass = *call.facts[0].bound();
  if (klass.isArray())
    return cloneArray(call);
  Expansion &builder = call.builder;
  Value *original = builder.argument(0);
  builder.fallBackIf(
      builder.CreateICmpNE(builder.call(Marker::ClassOf, original), builder.unit.address(&klass)));
  Value *copy = builder.newInstance(klass);
  for (Field *field : instanceFieldsOf(klass))
    builder.store(builder.loadField(original, *field), builder.offsetBy(copy, field->offset), field->type,
                  builder.unit.aliasTag(*field));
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

/// A string's bytes never change.
ByteArray *literalOf(const Unit &unit, const Value *bytes) {
  return reinterpret_cast<ByteArray *>(unit.heapAddressOf(bytes));
}

bool searchesShortLiteral(const IntrinsicSite &site) {
  constexpr jint maxLength = 12;
  ByteArray *literal = literalOf(site.unit, site.call.getArgOperand(0));
  auto *from = dyn_cast<ConstantInt>(site.call.getArgOperand(2));
  auto *end = dyn_cast<ConstantInt>(site.call.getArgOperand(3));
  return literal && from && end && from->isZero() && literal->length <= maxLength &&
         end->equalsInt(literal->length);
}

/// As in `"aeiou".indexOf(c) >= 0`, which LLVM then makes a test of bits.
Value *indexInLiteral(IntrinsicCall call) {
  Expansion &builder = call.builder;
  ByteArray &literal = *literalOf(builder.unit, builder.argument(0));
  Value *sought = builder.CreateTrunc(builder.argument(1), builder.getInt8Ty());
  Value *found = builder.getInt32(-1);
  for (jint index = literal.length - 1; index >= 0; --index)
    found = builder.CreateSelect(builder.CreateICmpEQ(sought, builder.getInt8(literal.data()[index])),
                                 builder.getInt32(index), found);
  return found;
}

constexpr IntrinsicMethod arrayMethods[] = {
    {"java/lang/Object", "clone", "", clone, canClone},
    {"java/lang/StringLatin1", "indexOfChar", "", indexInLiteral, searchesShortLiteral},
    {"java/lang/StringUTF16", "getChar", "", getChar},
    {"java/lang/StringUTF16", "putChar", "", putChar},
    {"java/lang/System", "arraycopy", "", arraycopy,
     [](const IntrinsicSite &site) { return arrayBound(site.facts[0]) || arrayBound(site.facts[2]); }},
    {"java/lang/reflect/Array", "newArray", "", newArray},
};

} // namespace

ArrayRef<IntrinsicMethod> arrayIntrinsics() { return arrayMethods; }

} // namespace jaot::ir
