// Java's arithmetic, which is defined in the cases that LLVM leaves open: overflow, wide shifts, and
// floating-point values out of an integer's range.
#include "compiler/frontend/Translator.h"

namespace jaot::ir {
namespace {

/// A float's is exact as a double's too.
Value *remainderOf(Builder &builder, Value *dividend, Value *divisor) {
  Function *function = builder.unit.leaf("jaotRemainder", "DDD");
  function->setDoesNotAccessMemory();
  Value *wideDividend = builder.CreateFPExt(dividend, builder.getDoubleTy());
  Value *rest = builder.call(function, {wideDividend, builder.CreateFPExt(divisor, builder.getDoubleTy())});
  return builder.CreateFPTrunc(rest, dividend->getType());
}

} // namespace

Value *Translator::arithmetic(Opcode opcode) {
  using enum Opcode;
  if (opcode >= INeg && opcode <= DNeg)
    return opcode >= FNeg ? CreateFNeg(pop()) : CreateNeg(pop());

  Value *right = pop();
  Value *left = pop();
  if (opcode >= IShl && opcode <= LUShr)
    right = CreateZExt(CreateAnd(right, left->getType()->getIntegerBitWidth() - 1), left->getType());

  // clang-format off
  switch (opcode) {
  case IAdd: case LAdd: return CreateAdd(left, right);
  case ISub: case LSub: return CreateSub(left, right);
  case IMul: case LMul: return CreateMul(left, right);
  case IDiv: case LDiv: return divide(left, right, false);
  case IRem: case LRem: return divide(left, right, true);
  case FAdd: case DAdd: return CreateFAdd(left, right);
  case FSub: case DSub: return CreateFSub(left, right);
  case FMul: case DMul: return CreateFMul(left, right);
  case FDiv: case DDiv: return CreateFDiv(left, right);
  case FRem: case DRem: return remainderOf(*this, left, right);
  case IShl: case LShl: return CreateShl(left, right);
  case IShr: case LShr: return CreateAShr(left, right);
  case IUShr: case LUShr: return CreateLShr(left, right);
  case IAnd: case LAnd: return CreateAnd(left, right);
  case IOr: case LOr: return CreateOr(left, right);
  case IXor: case LXor: return CreateXor(left, right);
  default: llvm_unreachable("not arithmetic");
  }
  // clang-format on
}

Value *Translator::divide(Value *dividend, Value *divisor, bool remainder) {
  auto plainly = [&] { return remainder ? CreateSRem(dividend, divisor) : CreateSDiv(dividend, divisor); };
  if (auto *constant = dyn_cast<ConstantInt>(divisor);
      constant && !constant->isZero() && !constant->isMinusOne())
    return plainly();

  // One test finds both special divisors: zero, and -1, by which MIN_VALUE would trap.
  llvm::Type *type = divisor->getType();
  BasicBlock *special = newBlock();
  BasicBlock *done = newBlock();
  leaveRarelyIf(CreateICmpULT(CreateAdd(divisor, ConstantInt::get(type, 1)), ConstantInt::get(type, 2)),
                special);
  Value *usual = plainly();
  BasicBlock *usualEnd = CreateBr(done)->getParent();

  SetInsertPoint(special);
  throwIf(CreateIsNull(divisor), Entry::ThrowDivisionByZero);
  Value *byMinusOne = remainder ? ConstantInt::get(type, 0) : CreateNeg(dividend);
  BasicBlock *specialEnd = CreateBr(done)->getParent();

  SetInsertPoint(done);
  PHINode *result = CreatePHI(type, 2);
  result->addIncoming(usual, usualEnd);
  result->addIncoming(byMinusOne, specialEnd);
  return result;
}

Value *Translator::compare(Opcode opcode) {
  Value *right = pop();
  Value *left = pop();
  if (opcode == Opcode::LCmp)
    return CreateIntrinsic(getInt32Ty(), Intrinsic::scmp, {left, right});

  // javac follows the comparison with a branch on its sign. Two selects fold into that branch's one fcmp.
  bool nanIsGreater = opcode == Opcode::FCmpG || opcode == Opcode::DCmpG;
  Value *minusOne = ConstantInt::getSigned(getInt32Ty(), -1);
  Value *ordered = nanIsGreater ? CreateFCmpOLT(left, right) : CreateFCmpOGT(left, right);
  Value *orEqual = nanIsGreater ? CreateFCmpOLE(left, right) : CreateFCmpOGE(left, right);
  Value *rest = CreateSelect(orEqual, getInt32(0), nanIsGreater ? getInt32(1) : minusOne);
  return CreateSelect(ordered, nanIsGreater ? minusOne : getInt32(1), rest);
}

Value *Translator::convert(Opcode opcode) {
  Value *value = pop();
  if (opcode >= Opcode::I2B) {
    Type type = opcode == Opcode::I2B ? Type::Byte : opcode == Opcode::I2C ? Type::Char : Type::Short;
    return widen(narrow(value, type), type);
  }
  llvm::Type *target = unit.valueType(static_cast<Type>(infoOf(opcode).pushes.front()));
  if (value->getType()->isIntegerTy())
    return target->isIntegerTy() ? CreateSExtOrTrunc(value, target) : CreateSIToFP(value, target);
  return target->isIntegerTy() ? CreateIntrinsic(target, Intrinsic::fptosi_sat, value)
                               : CreateFPCast(value, target);
}

} // namespace jaot::ir
