#include "compiler/frontend/Builder.h"

#include <llvm/IR/MDBuilder.h>

namespace jaot::ir {
namespace {

/// References are always accessed whole, which keeps their stores scalar for the barrier.
AtomicOrdering orderFor(Type type, AtomicOrdering order) {
  return type == Type::Reference && order == AtomicOrdering::NotAtomic ? AtomicOrdering::Unordered : order;
}

AtomicOrdering orderOf(const Field &field) {
  if (field.isVolatile())
    return AtomicOrdering::SequentiallyConsistent;
  // The collector clears this one, so a loop must read it anew.
  if (field.name == "referent" && field.holder->name == "java/lang/ref/Reference")
    return AtomicOrdering::Monotonic;
  return AtomicOrdering::NotAtomic;
}

} // namespace

CallBase *Builder::call(FunctionCallee callee, ArrayRef<Value *> arguments) {
  auto *function = dyn_cast<Function>(callee.getCallee());
  bool mayThrow = !function || !function->doesNotThrow();
  CallBase *result = nullptr;
  if (BasicBlock *pad = mayThrow ? addUnwindEdge() : nullptr) {
    BasicBlock *next = newBlock();
    result = CreateInvoke(callee, next, pad, arguments);
    SetInsertPoint(next);
  } else {
    result = CreateCall(callee, arguments);
  }
  if (function)
    result->setCallingConv(function->getCallingConv());
  if (mayThrow)
    result->addFnAttr(Attribute::NoMerge); // Each is a line of its own in a stack trace.
  return result;
}

Value *Builder::callWithR10(Value *code, Value *r10, llvm::Type *resultType, ArrayRef<Value *> arguments) {
  SmallVector<Value *> all{metadataField(r10, 0)};
  all.append(arguments.begin(), arguments.end());
  SmallVector<llvm::Type *> types = to_vector(map_range(all, [](Value *value) { return value->getType(); }));
  CallBase *result = call({FunctionType::get(resultType, types, false), metadataField(code, 0)}, all);
  result->addParamAttr(0, Attribute::Nest);
  return result;
}

BasicBlock *Builder::newBlock() {
  BasicBlock *current = GetInsertBlock();
  return BasicBlock::Create(getContext(), "", current->getParent(), current->getNextNode());
}

void Builder::leaveRarelyIf(Value *condition, BasicBlock *rare) {
  BasicBlock *next = newBlock();
  CreateCondBr(condition, rare, next, MDBuilder(getContext()).createBranchWeights(1, usualWeight));
  SetInsertPoint(next);
}

void Builder::rarely(Value *condition, function_ref<void()> action) {
  BasicBlock *rare = BasicBlock::Create(getContext(), "", GetInsertBlock()->getParent());
  leaveRarelyIf(condition, rare);
  BasicBlock *next = GetInsertBlock();
  SetInsertPoint(rare);
  action();
  if (!GetInsertBlock()->getTerminator())
    CreateBr(next);
  SetInsertPoint(next);
}

void Builder::throwIf(Value *condition, Entry thrower, ArrayRef<Value *> arguments) {
  if (auto *constant = dyn_cast<ConstantInt>(condition); constant && constant->isZero())
    return;
  rarely(condition, [&] {
    call(thrower, arguments);
    CreateUnreachable();
  });
}

void Builder::checkNotNull(Value *reference) {
  auto *argument = dyn_cast<Argument>(reference);
  auto *result = dyn_cast<CallBase>(reference);
  if (unit.heapAddressOf(reference) || (argument && argument->hasAttribute(Attribute::NonNull)) ||
      (result && result->hasRetAttr(Attribute::NonNull)))
    return;
  throwIf(CreateIsNull(reference), Entry::ThrowNullPointer);
}

Value *Builder::elementAddress(Value *array, Value *index, Type element) {
  Value *data = offsetBy(array, static_cast<int64_t>(layout::arrayDataOffset(element)));
  return CreateInBoundsGEP(unit.storageType(element), data, CreateZExt(index, getInt64Ty(), "", true));
}

Value *Builder::widen(Value *stored, Type type) {
  if (type == Type::Reference)
    return isa<ConstantPointerNull>(stored) ? unit.object(nullptr)
                                            : CreateAddrSpaceCast(stored, unit.referenceType);
  if (sizeShiftOf(type) >= 2)
    return stored;
  return CreateIntCast(stored, getInt32Ty(), type == Type::Byte || type == Type::Short);
}

Value *Builder::narrow(Value *value, Type type) {
  if (type == Type::Reference)
    return isa<ConstantPointerNull>(value) ? ConstantPointerNull::get(unit.narrowType)
                                           : CreateAddrSpaceCast(value, unit.narrowType);
  if (sizeShiftOf(type) >= 2)
    return value;
  return CreateTrunc(type == Type::Boolean ? CreateAnd(value, 1) : value, unit.storageType(type));
}

Value *Builder::load(Value *address, Type type, MDNode *tag, AtomicOrdering order) {
  LoadInst *access = CreateAlignedLoad(unit.storageType(type), address, Align(1ULL << sizeShiftOf(type)));
  access->setAtomic(orderFor(type, order));
  access->setMetadata(LLVMContext::MD_tbaa, tag);
  return widen(access, type);
}

void Builder::store(Value *value, Value *address, Type type, MDNode *tag, AtomicOrdering order) {
  StoreInst *access = CreateAlignedStore(narrow(value, type), address, Align(1ULL << sizeShiftOf(type)));
  access->setAtomic(orderFor(type, order));
  access->setMetadata(LLVMContext::MD_tbaa, tag);
}

Value *Builder::loadField(Value *base, Field &field) {
  return load(offsetBy(base, field.offset), field.type, unit.aliasTag(field), orderOf(field));
}

void Builder::storeField(Value *base, Field &field, Value *value) {
  store(value, offsetBy(base, field.offset), field.type, unit.aliasTag(field), orderOf(field));
}

Value *Builder::newInstance(Class &klass) {
  // These always escape: the runtime registers the one, and the collector clears the other.
  if (klass.hasFinalizer || klass.referenceKind != ReferenceKind::None)
    return call(Entry::AllocateInstance, unit.address(&klass));
  CallBase *object = call(Marker::NewInstance, {unit.address(&klass), getInt32(klass.instanceSize)});
  object->addDereferenceableRetAttr(klass.instanceSize);
  return object;
}

Value *Builder::newArray(Class &arrayClass, Value *length) {
  return call(Marker::NewArray,
              {unit.address(&arrayClass), length, getInt32(sizeShiftOf(arrayClass.elementType))});
}

Value *Builder::metadataField(Value *address, int64_t offset) {
  if (!address->getType()->isPointerTy())
    address = CreateIntToPtr(CreateZExt(address, getInt64Ty()), unit.pointerType);
  return offset ? CreatePtrAdd(address, getInt64(offset)) : address;
}

Value *Builder::loadMetadata(Value *address, int64_t offset) {
  LoadInst *word = CreateAlignedLoad(getInt32Ty(), metadataField(address, offset), Align(4));
  word->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(getContext(), {}));
  return word;
}

Value *Builder::isObjectArrayClass(Value *klass) {
  Value *kind =
      load(metadataField(klass, offsetof(Class, kind)), Type::Byte, unit.aliasTag("class kind", false));
  return CreateICmpEQ(kind, getInt32(static_cast<uint32_t>(ClassKind::ObjectArray)));
}

Value *Builder::isInitialized(Value *klass) {
  Value *state =
      load(metadataField(klass, offsetof(Class, state)), Type::Byte, nullptr, AtomicOrdering::Acquire);
  return CreateICmpEQ(state, getInt32(static_cast<uint32_t>(ClassState::Initialized)));
}

Value *Builder::threadField(size_t offset) {
  return ConstantExpr::getIntToPtr(getInt64(offset), PointerType::get(getContext(), threadSpace));
}

AllocaInst *Builder::frameSlots(llvm::Type *type, unsigned count) {
  BasicBlock &entry = GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&entry, entry.begin()).CreateAlloca(count == 1 ? type : ArrayType::get(type, count));
}

Value *Builder::spillSlots(ArrayRef<Value *> values) {
  auto slotsOf = [](Value *value) { return value->getType()->getScalarSizeInBits() == 64 ? 2U : 1U; };
  unsigned count = 0;
  for (Value *value : values)
    count += slotsOf(value);
  if (count == 0)
    return ConstantPointerNull::get(unit.pointerType);
  Value *slots = frameSlots(getInt64Ty(), count);
  unsigned slot = 0;
  for (Value *value : values) {
    CreateStore(value, offsetBy(slots, static_cast<int64_t>(slot * sizeof(jaot::Value))));
    slot += slotsOf(value);
  }
  return slots;
}

Value *Builder::fromSlot(Value *bits, llvm::Type *type) {
  if (type->isVoidTy())
    return nullptr;
  if (type->isPointerTy())
    return CreateIntToPtr(bits, type);
  return CreateBitCast(CreateTrunc(bits, getIntNTy(type->getScalarSizeInBits())), type);
}

} // namespace jaot::ir
