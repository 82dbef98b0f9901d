// Control flow, locals and the operand stack.
#include "compiler/frontend/Translate.h"

#include "compiler/debug/Variables.h"
#include "compiler/frontend/Kernels.h"
#include "compiler/frontend/Translator.h"
#include "runtime/classfile/StackEffects.h"

#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace jaot::ir {
namespace {

bool isWide(const Value *value) { return value->getType()->getScalarSizeInBits() == 64; }

CmpInst::Predicate predicateAt(int index) {
  constexpr CmpInst::Predicate inOpcodeOrder[] = {CmpInst::ICMP_EQ,  CmpInst::ICMP_NE,  CmpInst::ICMP_SLT,
                                                  CmpInst::ICMP_SGE, CmpInst::ICMP_SGT, CmpInst::ICMP_SLE};
  return inOpcodeOrder[index];
}

Type elementTypeAt(int index) { return static_cast<Type>("IJFDLBCS"[index]); }

bool hasFinalInstanceField(const Class &klass) {
  return std::ranges::any_of(klass.fields, [](const Field &field) {
    return !field.isStatic() && (field.isFinal() || field.isStable);
  });
}

} // namespace

void translateMethod(Unit &unit, Method &method, Function &function) {
  Translator(unit, method, function).run();
}

Translator::Translator(Unit &unit, Method &method, Function &function)
    : Builder(unit), method(method), holder(*method.holder), function(function), code(method.bytecode()),
      scope(unit.describe(method)), loop(unit.loopOf(function)) {}

void Translator::run() {
  function.setSubprogram(scope);
  // Never called: it only tells the code generator that landing pads take their value in rax.
  function.setPersonalityFn(unit.leaf("__gcc_personality_v0", "V"));
  SetInsertPoint(BasicBlock::Create(unit.context, "", &function));
  SetCurrentDebugLocation(unit.location(scope, 0));
  if (method.isSynchronized() && !loop) {
    Value *owner =
        method.isStatic() ? static_cast<Value *>(unit.object(holder.mirror())) : function.getArg(0);
    call(Marker::EnterMonitor, owner);
    monitor = owner;
  }

  if (method.isNative()) {
    callNative();
  } else {
    findBlocks();
    if (!loop)
      enterMethod();
    CreateBr(edgeTo(0));
    while (!pendingBlocks.empty())
      translateBlock(pendingBlocks.extract(pendingBlocks.begin()).value());
  }

  for (BasicBlock &block : function)
    if (!block.getTerminator()) // The default of a ret's switch.
      IRBuilder<>(&block).CreateUnreachable();
  if (loop)
    cutOutLoop();
  EliminateUnreachableBlocks(function);
  auto findVariable = [&](unsigned slot, llvm::Type *type) { return variables.lookup({slot, type}); };
  describeVariables(unit, method, function, findVariable, variablesInOrder);
  DominatorTree dominators(function);
  PromoteMemToReg(variablesInOrder, dominators);
}

void Translator::findBlocks() {
  blocks[0];
  for (const ExceptionHandler &handler : code->handlers)
    blocks[handler.handler];
  for (uint32_t offset = 0; offset < code->bytes.size();) {
    Bytecode instruction = decodeInstruction(code->bytes, offset);
    const OpcodeInfo &info = infoOf(instruction.opcode);
    if (info.operand == OperandKind::Switch)
      for (SwitchCase branch : decodeSwitchCases(code->bytes, offset))
        blocks[branch.target];
    if ((info.flow == Flow::Branches || info.flow == Flow::Jumps) && instruction.opcode != Opcode::Ret)
      blocks[instruction.target];
    if (info.flow == Flow::Branches || instruction.opcode == Opcode::Jsr)
      blocks[instruction.next];
    offset = instruction.next;
  }
}

void Translator::enterMethod() {
  setsFinalField = method.name == "<init>" && hasFinalInstanceField(holder);
  if (hasKernel(method)) {
    KernelCall kernel = callKernel(*this, method, SmallVector<Value *>(make_pointer_range(function.args())));
    BasicBlock *done = newBlock();
    BasicBlock *declined = newBlock();
    CreateCondBr(kernel.isDeclined, declined, done);
    SetInsertPoint(done);
    leaveMethod(kernel.result);
    SetInsertPoint(declined);
  }
  unsigned slot = 0;
  for (Argument &argument : function.args()) {
    CreateStore(&argument, variable(slot, argument.getType()));
    slot += isWide(&argument) ? 2 : 1;
  }
}

AllocaInst *Translator::variable(unsigned index, llvm::Type *type) {
  AllocaInst *&slot = variables[{index, type}];
  if (!slot)
    slot = variablesInOrder.emplace_back(frameSlots(type));
  return slot;
}

Value *Translator::loadVariable(unsigned index, llvm::Type *type) {
  Value *value = CreateLoad(type, variable(index, type));
  if (auto found = returnAddresses.find(index); found != returnAddresses.end())
    subroutineOfValue[value] = found->second;
  return value;
}

void Translator::storeVariable(unsigned index, Value *value) {
  CreateStore(value, variable(index, value->getType()));
  if (auto found = subroutineOfValue.find(value); found != subroutineOfValue.end())
    returnAddresses[index] = found->second;
}

void Translator::storeStack() {
  for (auto [depth, value] : enumerate(stack))
    storeVariable(code->maxLocals + depth, value);
}

BasicBlock *Translator::reach(uint32_t offset, ArrayRef<Value *> entryStack, const ReturnAddresses &known) {
  Block &block = blocks[offset];
  if (!block.start) {
    block.start = BasicBlock::Create(unit.context, "bci" + Twine(offset), &function);
    for (Value *value : entryStack)
      block.entryStack.push_back(value->getType());
    block.returnAddresses = known;
    pendingBlocks.insert(offset);
  }
  return block.start;
}

BasicBlock *Translator::edgeTo(uint32_t offset) {
  storeStack();
  return reach(offset, stack, returnAddresses);
}

SmallVector<Value *> Translator::pop(size_t count) {
  SmallVector<Value *> values(stack.end() - static_cast<ptrdiff_t>(count), stack.end());
  stack.pop_back_n(count);
  return values;
}

void Translator::translateBlock(uint32_t offset) {
  unit.vm.poll();
  Block &block = blocks[offset];
  currentBlock = &block;
  block.start->moveAfter(&function.back());
  SetInsertPoint(block.start);
  stack.clear();
  returnAddresses = block.returnAddresses;
  for (auto [depth, type] : enumerate(block.entryStack))
    push(loadVariable(code->maxLocals + depth, type));

  do {
    current = decodeInstruction(code->bytes, offset);
    SetCurrentDebugLocation(unit.location(scope, offset));
    translateInstruction();
    offset = current.next;
    if (!GetInsertBlock()->getTerminator() && blocks.contains(offset))
      CreateBr(edgeTo(offset));
  } while (!GetInsertBlock()->getTerminator());
}

void Translator::branchIf(Value *condition) {
  BasicBlock *taken = edgeTo(current.target);
  CreateCondBr(condition, taken, edgeTo(current.next));
}

void Translator::translateSwitch() {
  Value *key = pop();
  BasicBlock *otherwise = edgeTo(current.target);
  SmallVector<std::pair<int32_t, BasicBlock *>> cases;
  for (SwitchCase branch : decodeSwitchCases(code->bytes, current.offset))
    if (branch.target != current.target)
      cases.emplace_back(branch.key, edgeTo(branch.target));
  SwitchInst *table = CreateSwitch(key, otherwise, cases.size());
  for (auto [value, target] : cases)
    table->addCase(ConstantInt::getSigned(getInt32Ty(), value), target);
}

void Translator::leaveMethod(Value *result) {
  if (setsFinalField)
    call(Marker::Publish, function.getArg(0));
  if (monitor)
    CreateCall(unit.marker(Marker::ExitMonitor), monitor); // No handler of this method covers it.
  if (Type type = method.resultType(); result && sizeShiftOf(type) < 2)
    result = widen(narrow(result, type), type);
  if (loop) {
    if (result)
      storeInFrame(0, result);
    leaveLoop({LoopExit::returned});
  } else if (result) {
    CreateRet(result);
  } else {
    CreateRetVoid();
  }
}

// The stack holds values rather than slots, so each form counts slots to find its operands.
void Translator::shuffleStack() {
  auto valuesIn = [&](unsigned slots, size_t above) {
    size_t count = 0;
    for (unsigned covered = 0; covered < slots; ++count)
      covered += isWide(stack[stack.size() - 1 - above - count]) ? 2 : 1;
    return count;
  };
  Opcode opcode = current.opcode;
  if (opcode == Opcode::Swap)
    return std::swap(stack.end()[-1], stack.end()[-2]);
  if (opcode == Opcode::Pop || opcode == Opcode::Pop2)
    return stack.pop_back_n(valuesIn(opcode == Opcode::Pop ? 1 : 2, 0));

  size_t copied = valuesIn(duplicationOf(opcode).count, 0);
  size_t skipped = valuesIn(duplicationOf(opcode).skipped, copied);
  auto copy = to_vector(ArrayRef(stack).take_back(copied));
  stack.insert(stack.end() - static_cast<ptrdiff_t>(copied + skipped), copy.begin(), copy.end());
}

void Translator::translateInstruction() {
  using enum Opcode;
  Opcode opcode = current.opcode;
  auto in = [&](Opcode first, Opcode last) { return isBetween(opcode, first, last); };
  auto pushedType = [&] { return unit.valueType(static_cast<Type>(infoOf(opcode).pushes.front())); };

  if (in(IConstM1, IConst5))
    return push(ConstantInt::getSigned(getInt32Ty(), distanceFrom(IConst0, opcode)));
  if (in(LConst0, LConst1))
    return push(getInt64(distanceFrom(LConst0, opcode)));
  if (in(FConst0, DConst1))
    return push(ConstantFP::get(pushedType(), distanceFrom(opcode < DConst0 ? FConst0 : DConst0, opcode)));
  if (in(ILoad, ALoad))
    return push(CreateLoad(pushedType(), variable(current.index, pushedType())));
  if (in(IStore, AStore))
    return storeVariable(current.index, pop());
  if (in(IALoad, SALoad))
    return loadElement(elementTypeAt(distanceFrom(IALoad, opcode)));
  if (in(IAStore, SAStore))
    return storeElement(elementTypeAt(distanceFrom(IAStore, opcode)));
  if (in(Pop, Swap))
    return shuffleStack();
  if (in(IAdd, LXor))
    return push(arithmetic(opcode));
  if (in(I2L, I2S))
    return push(convert(opcode));
  if (in(LCmp, DCmpG))
    return push(compare(opcode));
  if (in(IfEq, IfLe))
    return branchIf(CreateICmp(predicateAt(distanceFrom(IfEq, opcode)), pop(), getInt32(0)));
  if (in(IfICmpEq, IfACmpNe)) {
    SmallVector<Value *> operands = pop(2);
    return branchIf(CreateICmp(predicateAt(distanceFrom(IfICmpEq, opcode) % 6), operands[0], operands[1]));
  }
  if (in(IReturn, Return))
    return leaveMethod(opcode == Return ? nullptr : pop());
  if (in(GetStatic, PutField))
    return accessField();
  if (in(InvokeVirtual, InvokeDynamic))
    return invoke();

  switch (opcode) {
  case Nop: return;
  case AConstNull: return push(unit.object(nullptr));
  case BIPush:
  case SIPush: return push(ConstantInt::getSigned(getInt32Ty(), current.value));
  case Ldc: return loadConstant();
  case IInc: {
    AllocaInst *local = variable(current.index, getInt32Ty());
    CreateStore(
        CreateAdd(CreateLoad(getInt32Ty(), local), ConstantInt::getSigned(getInt32Ty(), current.value)),
        local);
    return;
  }
  case IfNull: return branchIf(CreateIsNull(pop()));
  case IfNonNull: return branchIf(CreateIsNotNull(pop()));
  case Jsr: return translateSubroutineCall();
  case Goto: CreateBr(edgeTo(current.target)); return;
  case Ret: return translateSubroutineReturn();
  case TableSwitch:
  case LookupSwitch: return translateSwitch();
  case New:
  case NewArray:
  case ANewArray:
  case MultiANewArray: return allocate();
  case CheckCast:
  case InstanceOf: return testType();
  case ArrayLength: checkNotNull(stack.back()); return push(call(Marker::Length, pop()));
  case AThrow: checkNotNull(stack.back()); return throwObject(pop());
  case MonitorEnter:
  case MonitorExit:
    checkNotNull(stack.back());
    call(opcode == MonitorEnter ? Marker::EnterMonitor : Marker::ExitMonitor, pop());
    return;
  default: llvm_unreachable("the decoder folds the remaining opcodes into those above");
  }
}

} // namespace jaot::ir
