#include "compiler/passes/TypeTests.h"

#include "compiler/passes/Facts.h"

#include <llvm/IR/MDBuilder.h>

namespace jaot::ir {

Value *interfaceEntry(Builder &builder, Value *klass, Class &interface) {
  Value *hash = builder.CreateMul(builder.loadMetadata(klass, offsetof(Class, interfaceMultiplier)),
                                  builder.unit.address(&interface));
  Value *index = builder.CreateLShr(hash, builder.loadMetadata(klass, offsetof(Class, interfaceShift)));
  Value *table = builder.metadataField(builder.loadMetadata(klass, offsetof(Class, interfaceTable)), 0);
  return builder.CreateGEP(builder.getInt64Ty(), table, builder.CreateZExt(index, builder.getInt64Ty()));
}

Value *namesInterface(Builder &builder, Value *entry, Class &interface) {
  return builder.CreateICmpEQ(builder.loadMetadata(entry, offsetof(InterfaceEntry, interface)),
                              builder.unit.address(&interface));
}

Value *shortCircuit(Builder &builder, Value *condition, Value *known, function_ref<Value *()> otherwise,
                    bool isUsual) {
  BasicBlock *start = builder.GetInsertBlock();
  BasicBlock *done = builder.newBlock();
  BasicBlock *more = builder.newBlock();
  builder.CreateCondBr(condition, done, more,
                       isUsual ? MDBuilder(builder.getContext()).createBranchWeights(usualWeight, 1)
                               : nullptr);
  builder.SetInsertPoint(more);
  Value *computed = otherwise();
  BasicBlock *end = builder.CreateBr(done)->getParent();
  builder.SetInsertPoint(done);
  PHINode *result = builder.CreatePHI(known->getType(), 2);
  result->addIncoming(known, start);
  result->addIncoming(computed, end);
  return result;
}

Value *isSubtype(Builder &builder, Value *klass, Value *wanted) {
  auto isSecondarySubtype = [&] {
    Function *function = builder.unit.leaf("jaotIsSecondarySubtype", "III");
    function->setDoesNotAccessMemory();
    return builder.CreateIsNotNull(builder.call(function, {klass, wanted}));
  };

  Class *known = metadataOf<Class>(wanted);
  if (!known) {
    Value *offset = builder.loadMetadata(wanted, offsetof(Class, checkOffset));
    Value *found = builder.CreateICmpEQ(builder.loadMetadata(builder.CreateAdd(klass, offset), 0), wanted);
    return shortCircuit(builder, found, builder.getTrue(), [&] {
      Value *isSettled = builder.CreateICmpNE(offset, builder.getInt32(offsetof(Class, self)));
      return shortCircuit(builder, isSettled, builder.getFalse(), isSecondarySubtype);
    });
  }
  if (Class *actual = metadataOf<Class>(klass))
    return builder.getInt1(actual->isSubtypeOf(*known));
  if (hasNoSubtypes(*known))
    return builder.CreateICmpEQ(klass, wanted);
  if (known->isInterface())
    return namesInterface(builder, interfaceEntry(builder, klass, *known), *known);
  if (known->checkOffset != offsetof(Class, self))
    return builder.CreateICmpEQ(builder.loadMetadata(klass, known->checkOffset), wanted);
  if (known->component && !known->component->super)
    return builder.isObjectArrayClass(klass);
  return shortCircuit(builder, builder.CreateICmpEQ(klass, wanted), builder.getTrue(), [&]() -> Value * {
    if (!known->component)
      return isSecondarySubtype();
    return shortCircuit(builder, builder.CreateNot(builder.isObjectArrayClass(klass)), builder.getFalse(),
                        [&] {
                          return isSubtype(builder, builder.loadMetadata(klass, offsetof(Class, component)),
                                           builder.unit.address(known->component));
                        });
  });
}

} // namespace jaot::ir
