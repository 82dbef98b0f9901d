#include "compiler/frontend/Builder.h"
#include "compiler/passes/Passes.h"

#include <llvm/IR/InstIterator.h>

namespace jaot::ir {
namespace {

/// An object of the snapshot, or null, in either width.
Constant *lowerConstant(Unit &unit, Constant &constant) {
  Value *wide = stripNarrowing(&constant);
  if (isa<ConstantPointerNull>(wide))
    return Constant::getNullValue(constant.getType());
  auto address = reinterpret_cast<uintptr_t>(unit.heapAddressOf(wide));
  if (!address)
    return &constant;
  Constant *bits = isNarrow(&constant)
                       ? ConstantInt::get(unit.context, APInt(32, address >> layout::referenceShift))
                       : ConstantInt::get(unit.context, APInt(64, address));
  return ConstantExpr::getIntToPtr(bits, constant.getType());
}

Value *narrowBits(Builder &builder, Value *reference) {
  if (Value *source = stripNarrowing(reference); isNarrow(source))
    return builder.CreatePtrToInt(source, builder.getInt32Ty());
  Value *address = builder.CreatePtrToInt(reference, builder.getInt64Ty());
  return builder.CreateTrunc(builder.CreateLShr(address, layout::referenceShift, "", true),
                             builder.getInt32Ty(), "", true);
}

/// Two references that both come from the heap are compared as they lie there.
void compareNarrow(ICmpInst &compare) {
  auto isWidened = [](Value *value) { return isReference(value) && isa<AddrSpaceCastInst>(value); };
  Value *left = compare.getOperand(0);
  Value *right = compare.getOperand(1);
  if (!compare.isEquality() || !isWidened(left))
    return;
  Value *narrowLeft = cast<Instruction>(left)->getOperand(0);
  if (isWidened(right))
    compare.setOperand(1, cast<Instruction>(right)->getOperand(0));
  else if (auto *constant = dyn_cast<Constant>(right))
    compare.setOperand(1, ConstantExpr::getAddrSpaceCast(constant, narrowLeft->getType()));
  else
    return;
  compare.setOperand(0, narrowLeft);
}

void lowerFunction(Unit &unit, Function &function) {
  SmallVector<AddrSpaceCastInst *, 0> casts;
  for (Instruction &instruction : instructions(function)) {
    if (auto *compare = dyn_cast<ICmpInst>(&instruction))
      compareNarrow(*compare);
    for (Use &operand : instruction.operands())
      if (isa<ConstantExpr>(operand) && (isNarrow(operand) || isReference(operand)))
        operand = lowerConstant(unit, *cast<Constant>(operand));
    if (auto *cast = dyn_cast<AddrSpaceCastInst>(&instruction))
      casts.push_back(cast);
  }

  Builder builder(unit);
  for (AddrSpaceCastInst *cast : casts) {
    builder.SetInsertPoint(cast);
    Value *bits = narrowBits(builder, cast->getPointerOperand());
    if (isReference(cast))
      bits = builder.CreateShl(builder.CreateZExt(bits, builder.getInt64Ty()), layout::referenceShift, "",
                               true, true);
    cast->replaceAllUsesWith(builder.CreateIntToPtr(bits, cast->getType()));
    cast->eraseFromParent();
  }
}

} // namespace

void lowerReferences(Unit &unit, const DataLayout &targetLayout) {
  unit.module.setDataLayout(targetLayout);
  for (Function &function : unit.module)
    lowerFunction(unit, function);
  // LLVM turns a switch that chooses among objects into a table of them.
  for (GlobalVariable &table : unit.module.globals()) {
    auto *entries = table.hasInitializer() ? dyn_cast<ConstantArray>(table.getInitializer()) : nullptr;
    if (!entries || !entries->getType()->getElementType()->isPointerTy())
      continue;
    auto lowered = map_range(entries->operands(),
                             [&](Value *entry) { return lowerConstant(unit, *cast<Constant>(entry)); });
    table.setInitializer(ConstantArray::get(entries->getType(), to_vector(lowered)));
  }
  Constant *start = ConstantInt::get(unit.context, APInt(64, layout::snapshotHeap));
  unit.heapSymbol()->replaceAllUsesWith(ConstantExpr::getIntToPtr(start, unit.referenceType));
  unit.heapSymbol()->eraseFromParent();
}

} // namespace jaot::ir
