// The namespace of the code that works on LLVM IR.
//
// The VM and LLVM share a few names. In here Value and Instruction are LLVM's, and Type is Java's.
#pragma once

#include "runtime/classfile/Opcodes.h"
#include "runtime/loader/Class.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

namespace jaot::ir {

using namespace llvm;
using llvm::Instruction;
using llvm::Value;
using Bytecode = jaot::Instruction;

// A reference is a pointer of its own kind in a register, and of another in the heap. Both are non-integral
// until they are lowered, so LLVM neither does arithmetic on them nor hides their stores from the barrier.
constexpr unsigned referenceSpace = 1;
constexpr unsigned narrowSpace = 271;
constexpr unsigned threadSpace = 256; // %gs

inline bool hasAddressSpace(const Value *value, unsigned space) {
  return value->getType()->isPointerTy() && value->getType()->getPointerAddressSpace() == space;
}
inline bool isReference(const Value *value) { return hasAddressSpace(value, referenceSpace); }
inline bool isNarrow(const Value *value) { return hasAddressSpace(value, narrowSpace); }

/// Looks through narrowing and widening.
inline Value *stripNarrowing(Value *value) {
  while (auto *cast = dyn_cast<AddrSpaceCastOperator>(value))
    value = cast->getPointerOperand();
  return value;
}

/// The class or method whose address a constant is, or null.
template <class T>
T *metadataOf(const Value *value) {
  const auto *constant = dyn_cast<ConstantInt>(value);
  return constant ? reinterpret_cast<T *>(constant->getZExtValue()) : nullptr;
}

} // namespace jaot::ir
