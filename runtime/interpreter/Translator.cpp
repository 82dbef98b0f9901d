#include "runtime/interpreter/Translator.h"

#include "runtime/classfile/StackEffects.h"
#include "runtime/interpreter/Emitter.h"

#include <algorithm>
#include <functional>
#include <map>
#include <queue>

namespace jaot::interpreter {
namespace {

void forEachJump(const Code &code, FunctionRef<void(const Instruction &, uint32_t target)> visit) {
  for (uint32_t offset = 0; offset < code.bytes.size();) {
    Instruction instruction = decodeInstruction(code.bytes, offset);
    OperandKind operand = infoOf(instruction.opcode).operand;
    if (operand == OperandKind::Branch16 || operand == OperandKind::Switch)
      visit(instruction, instruction.target);
    if (operand == OperandKind::Switch)
      for (SwitchCase entry : decodeSwitchCases(code.bytes, offset))
        visit(instruction, entry.target);
    offset = instruction.next;
  }
}

/// A compiled loop may hand control back on either side of a branch.
std::vector<Label> findLabels(const Code &code, bool isWatched) {
  std::vector<uint32_t> targets{0};
  for (const ExceptionHandler &handler : code.handlers)
    targets.push_back(handler.handler);
  forEachJump(code, [&](const Instruction &instruction, uint32_t target) {
    targets.push_back(target);
    if (instruction.opcode == Opcode::Jsr || (isWatched && infoOf(instruction.opcode).flow == Flow::Branches))
      targets.push_back(instruction.next);
  });
  std::ranges::sort(targets);
  std::vector<Label> labels;
  for (uint32_t target : targets)
    if (labels.empty() || labels.back().bytecodeIndex != target)
      labels.push_back({target});
  return labels;
}

/// A loop reaches from the target of a back edge to the last such edge.
void addCandidates(Routine &routine) {
  std::map<uint32_t, uint32_t> ends;
  bool hasSubroutines = false;
  forEachJump(*routine.code, [&](const Instruction &instruction, uint32_t target) {
    hasSubroutines |= instruction.opcode == Opcode::Jsr;
    if (target <= instruction.offset)
      ends[target] = instruction.next;
  });
  routine.candidate = std::make_unique<jit::Candidate>(*routine.method);
  for (auto [header, end] : ends) {
    routine.loops.push_back(
        std::make_unique<jit::Candidate>(*routine.method, LoopRange{header, end, routine.stackBase, true}));
    // In a subroutine, the type of a local depends on the caller.
    routine.loops.back()->hasFailed = hasSubroutines;
  }
}

/// Makes one fragment of a routine.
class Translator {
public:
  explicit Translator(Routine &routine)
      : routine(routine), bytes(routine.code->bytes), pool(routine.method->holder->file().pool),
        out(routine.stackBase, (routine.frameSize - sizeof(Frame)) / sizeof(Value) - routine.stackBase),
        blocks(routine.labels.size()) {}

  void emitPrologue();
  void translateReachable(uint32_t bytecodeIndex, uint32_t stackDepth);
  void translateAlone(const Instruction &instruction);
  /// Hands the ops to the routine, and returns the first.
  Op *finish();

private:
  static constexpr uint32_t unknown = UINT32_MAX;

  /// What this fragment knows of a label.
  struct Block {
    uint32_t stackDepth = unknown;
    uint32_t op = unknown;
  };

  /// A jump, or a word in a branch or switch, that is to lead to a label.
  struct Edge {
    size_t op;
    size_t byteOffset; // Of the word in the op; zero for a jump.
    size_t label;
    bool isBackward;
    uint32_t source = 0; // The bytecode index of a branch or switch.
  };

  void translateRun(size_t label);
  /// Returns whether control goes on to instruction.next, which it may advance.
  bool translate(Instruction &instruction, uint32_t nextLabel);
  void translateFromTable(Opcode opcode, Handler handler);
  void translateArithmetic(Opcode opcode);
  bool fuseComparison(Instruction &comparison, uint32_t nextLabel);
  void translateBranch(const Instruction &branch);
  void emitBranch(const Instruction &branch, Type type, Condition condition, int unorderedResult = 0);
  void translateSwitch(const Instruction &instruction);
  void translateReturn();
  void translateConstant(const Instruction &instruction);
  void translateField(const Instruction &instruction);
  void translateCall(const Instruction &instruction);

  size_t reach(uint32_t bytecodeIndex);
  void emitJump(size_t label, bool isBackward);
  void addEdge(Op &op, uint32_t &word, const Instruction &from, uint32_t target);
  void emitEdgeCounter(uint32_t source, uint32_t target);

  Routine &routine;
  Bytes bytes;
  const ConstantPool &pool;
  Emitter out;
  std::vector<Block> blocks;
  std::priority_queue<size_t, std::vector<size_t>, std::greater<>> pending;
  std::vector<Edge> jumps;
  std::vector<Edge> branches;
  std::vector<size_t> edgeCounters;
};

void Translator::emitPrologue() {
  const Method &method = *routine.method;
  if (routine.isSynchronized && !method.isStatic())
    out.emit(move, routine.ownerSlot(), 0);
  else if (routine.hasOwnerSlot)
    out.emit(loadHandle, routine.ownerSlot(), operandFor(*method.holder->mirrorHandle.slot));
  if (routine.candidate)
    out.emit(countCall);
  if (routine.isSynchronized)
    out.emit(objectHandler(Opcode::MonitorEnter), 0, routine.ownerSlot());
}

void Translator::translateReachable(uint32_t bytecodeIndex, uint32_t stackDepth) {
  out.ops.reserve(bytes.size() / 2);
  out.beginBlock(stackDepth);
  reach(bytecodeIndex);
  while (!pending.empty()) {
    size_t label = pending.top();
    pending.pop();
    if (blocks[label].op == unknown)
      translateRun(label);
  }
}

/// Translates from a label on, until control leaves for good or meets code that has been translated.
void Translator::translateRun(size_t label) {
  uint32_t offset = routine.labels[label].bytecodeIndex;
  for (;;) {
    blocks[label].op = static_cast<uint32_t>(out.ops.size());
    out.beginBlock(blocks[label].stackDepth);
    ++label;
    uint32_t end = label < blocks.size() ? routine.labels[label].bytecodeIndex : unknown;
    while (offset != end) {
      Instruction instruction = decodeInstruction(bytes, offset);
      out.beginInstruction(offset);
      if (!translate(instruction, end))
        return;
      offset = instruction.next;
    }
    out.settleAll();
    blocks[label].stackDepth = out.depth();
    if (blocks[label].op != unknown || routine.labels[label].op)
      return emitJump(label, false);
  }
}

void Translator::translateAlone(const Instruction &instruction) {
  Instruction only = instruction;
  out.beginBlock(poppedSlots(only, pool));
  out.beginInstruction(only.offset);
  translate(only, only.next);
  if (out.depth() == 0)
    out.emit(returnHandler(Type::Void));
  else
    out.emit(returnHandler(Type::Long), 0, out.peek(out.depth() - 1)); // The whole slot, of whatever type.
}

bool Translator::translate(Instruction &instruction, uint32_t nextLabel) {
  using enum Opcode;
  Opcode opcode = instruction.opcode;
  const OpcodeInfo &info = infoOf(opcode);
  switch (opcode) {
  case Nop: break;
  case AConstNull: out.pushConstant(Type::Reference, 0); break;
  case BIPush:
  case SIPush: out.pushConstant(Type::Int, static_cast<uint32_t>(instruction.value)); break;
  case Ldc: translateConstant(instruction); break;
  case IInc: out.incrementLocal(instruction.index, instruction.value); break;

  case Pop: out.drop(1); break;
  case Pop2: out.drop(2); break;
  case Swap:
    out.duplicate(1, 1);
    out.drop(1);
    break;

  case Jsr: out.pushConstant(Type::Int, instruction.next); [[fallthrough]];
  case Goto:
    out.settleAll();
    emitJump(reach(instruction.target), instruction.target <= instruction.offset);
    return false;
  case Ret:
    out.settleAll();
    out.emit(returnFromSubroutine, 0, instruction.index, out.depth());
    return false;
  case TableSwitch:
  case LookupSwitch: translateSwitch(instruction); return false;
  case AThrow: translateFromTable(opcode, throwObject); return false;

  case CheckCast: out.emit(objectHandler(opcode), 0, out.peek(0)); break;
  case MultiANewArray:
    out.settleTop(instruction.value);
    out.drop(instruction.value);
    out.emitResult(Type::Reference, objectHandler(opcode), out.slotAtDepth(out.depth()));
    break;

  default: // The families of opcodes.
    if (isBetween(opcode, IConstM1, IConst5))
      out.pushConstant(Type::Int, static_cast<uint32_t>(distanceFrom(IConst0, opcode)));
    else if (isBetween(opcode, LConst0, LConst1))
      out.pushConstant(Type::Long, distanceFrom(LConst0, opcode));
    else if (isBetween(opcode, FConst0, FConst2))
      out.pushConstant(Type::Float,
                       std::bit_cast<uint32_t>(static_cast<jfloat>(distanceFrom(FConst0, opcode))));
    else if (isBetween(opcode, DConst0, DConst1))
      out.pushConstant(Type::Double,
                       std::bit_cast<uint64_t>(static_cast<jdouble>(distanceFrom(DConst0, opcode))));
    else if (isBetween(opcode, ILoad, ALoad))
      out.pushLocal(typeOfDescriptor(info.pushes[0]), instruction.index);
    else if (isBetween(opcode, IStore, AStore))
      out.storeLocal(typeOfDescriptor(info.pops[0]), instruction.index);
    else if (isBetween(opcode, Dup, Dup2X2))
      out.duplicate(duplicationOf(opcode).count, duplicationOf(opcode).skipped);
    else if (isBetween(opcode, IAdd, DCmpG)) {
      if (!fuseComparison(instruction, nextLabel))
        translateArithmetic(opcode);
    } else if (info.flow == Flow::Branches)
      translateBranch(instruction);
    else if (isBetween(opcode, IReturn, Return)) {
      translateReturn();
      return false;
    } else if (isBetween(opcode, GetStatic, PutField))
      translateField(instruction);
    else if (isBetween(opcode, InvokeVirtual, InvokeDynamic))
      translateCall(instruction);
    else
      translateFromTable(opcode, objectHandler(opcode));
  }
  return true;
}

/// For an instruction whose stack effect is all in Opcodes.def.
void Translator::translateFromTable(Opcode opcode, Handler handler) {
  const OpcodeInfo &info = infoOf(opcode);
  uint32_t operands[3] = {};
  for (size_t index = info.pops.size(); index-- > 0;)
    operands[index] = out.pop(typeOfDescriptor(info.pops[index]));
  if (info.pushes.empty())
    out.emit(handler, operands[2], operands[0], operands[1]);
  else
    out.emitResult(typeOfDescriptor(info.pushes[0]), handler, operands[0], operands[1]);
}

void Translator::translateArithmetic(Opcode opcode) {
  const OpcodeInfo &info = infoOf(opcode);
  Emitter::Operand second{};
  if (info.pops.size() == 2)
    second = out.popSecond(typeOfDescriptor(info.pops[1]));
  uint32_t first = out.pop(typeOfDescriptor(info.pops[0]));
  out.emitResult(typeOfDescriptor(info.pushes[0]), arithmeticHandler(opcode, second.source), first,
                 second.bits);
}

/// Makes one op of lcmp, fcmp or dcmp and the test of its result.
bool Translator::fuseComparison(Instruction &comparison, uint32_t nextLabel) {
  using enum Opcode;
  if (!isBetween(comparison.opcode, LCmp, DCmpG) || comparison.next == nextLabel)
    return false;
  Instruction branch = decodeInstruction(bytes, comparison.next);
  if (!isBetween(branch.opcode, IfEq, IfLe))
    return false;
  emitBranch(branch, typeOfDescriptor(infoOf(comparison.opcode).pops[0]),
             static_cast<Condition>(distanceFrom(IfEq, branch.opcode)),
             comparison.opcode == FCmpG || comparison.opcode == DCmpG ? 1 : -1);
  comparison.next = branch.next;
  return true;
}

void Translator::translateBranch(const Instruction &branch) {
  std::string_view pops = infoOf(branch.opcode).pops;
  Type type = typeOfDescriptor(pops[0]);
  if (pops.size() == 1)
    out.pushConstant(type, 0);
  constexpr int conditionCount = 6;
  Opcode first = branch.opcode >= Opcode::IfNull ? Opcode::IfNull : Opcode::IfEq;
  emitBranch(branch, type, static_cast<Condition>(distanceFrom(first, branch.opcode) % conditionCount));
}

void Translator::emitBranch(const Instruction &branch, Type type, Condition condition, int unorderedResult) {
  Emitter::Operand second = out.popSecond(type);
  uint32_t first = out.pop(type);
  out.settleAll();
  Op &op = out.emit(branchHandler(type, condition, second.source, unorderedResult), 0, first, second.bits);
  addEdge(op, op.a, branch, branch.target);
  emitEdgeCounter(branch.offset, branch.next);
}

void Translator::translateSwitch(const Instruction &instruction) {
  uint32_t key = out.pop(Type::Int);
  out.settleAll();
  std::vector<SwitchCase> cases = decodeSwitchCases(bytes, instruction.offset);
  auto count = static_cast<uint32_t>(cases.size());
  bool isDense = count > 0 && jlong{cases.back().key} - cases.front().key == count - 1;
  uint32_t keyCount = isDense ? 1 : count;
  Op &op = out.emit(isDense ? tableSwitch : lookupSwitch, 0, key, count, keyCount + count);
  for (uint32_t index = 0; index < keyCount; ++index)
    op.table()[index] = static_cast<uint32_t>(cases[index].key);
  for (uint32_t index = 0; index < count; ++index)
    addEdge(op, op.table()[keyCount + index], instruction, cases[index].target);
  addEdge(op, op.a, instruction, instruction.target);
}

void Translator::translateReturn() {
  Type type = routine.method->resultType();
  uint32_t result = type == Type::Void ? 0 : out.pop(type);
  if (routine.isSynchronized)
    out.emit(objectHandler(Opcode::MonitorExit), 0, routine.ownerSlot());
  out.emit(returnHandler(type), 0, result);
}

void Translator::translateConstant(const Instruction &instruction) {
  Type type = pushedType(instruction, pool);
  if (type == Type::Reference || pool.tag(instruction.index) == ConstantTag::Dynamic)
    out.emitResult(type, objectHandler(Opcode::Ldc));
  else
    out.pushConstant(type, slotCountOf(type) == 2 ? pool.bits64(instruction.index)
                                                  : pool.bits32(instruction.index));
}

void Translator::translateField(const Instruction &instruction) {
  Opcode opcode = instruction.opcode;
  Type type = typeOfDescriptor(pool.member(instruction.index).descriptor[0]);
  bool isStore = opcode == Opcode::PutField || opcode == Opcode::PutStatic;
  uint32_t value = isStore ? out.pop(type) : 0;
  uint32_t object = opcode == Opcode::GetField || opcode == Opcode::PutField ? out.pop(Type::Reference) : 0;
  if (isStore)
    out.emit(objectHandler(opcode), value, object);
  else
    out.emitResult(type, objectHandler(opcode), object);
}

void Translator::translateCall(const Instruction &instruction) {
  constexpr uint32_t maxOperandSlots = 256; // JVMS 4.3.3, and a receiver.
  uint32_t count = poppedSlots(instruction, pool);
  uint32_t operands[maxOperandSlots + 1];
  for (uint32_t index = 0; index < count; ++index)
    operands[index] = out.peek(count - 1 - index);
  operands[count] = out.slotAtDepth(out.depth());
  if (routine.candidate &&
      (instruction.opcode == Opcode::InvokeVirtual || instruction.opcode == Opcode::InvokeInterface)) {
    routine.receiverCounters.push_front({routine.method, instruction.offset});
    out.emit(countReceiver, operands[0]).setWide(std::bit_cast<uint64_t>(&routine.receiverCounters.front()));
  }
  out.drop(count);

  Type result = pushedType(instruction, pool);
  Op &op =
      out.emitResult(result, callHandler(), 0, 0,
                     sizeof(CallTable) / sizeof(uint32_t) + std::max(count + 1, CallTable::minimumOperands));
  op.c = static_cast<uint32_t>((out.ops.data() + out.ops.size() - &op) * sizeof(Op));
  CallTable::of(op).operandCount = static_cast<uint16_t>(count);
  std::copy_n(operands, count + 1, CallTable::of(op).operands());
}

/// Notes that control goes to a label with the present stack, and returns its index.
size_t Translator::reach(uint32_t bytecodeIndex) {
  size_t label = routine.labelFrom(bytecodeIndex);
  if (blocks[label].stackDepth == unknown && !routine.labels[label].op)
    pending.push(label);
  blocks[label].stackDepth = out.depth();
  return label;
}

void Translator::emitJump(size_t label, bool isBackward) {
  jumps.push_back({out.ops.size(), 0, label, isBackward});
  if (!isBackward || !routine.candidate) {
    out.emit(isBackward ? loop : jump);
    return;
  }
  auto found = std::ranges::lower_bound(routine.loops, routine.labels[label].bytecodeIndex, {},
                                        [](const auto &candidate) { return candidate->loop->header; });
  out.emit(countedLoop, static_cast<uint32_t>(found - routine.loops.begin()));
}

void Translator::emitEdgeCounter(uint32_t source, uint32_t target) {
  if (!routine.candidate)
    return;
  edgeCounters.push_back(out.ops.size());
  out.emit(countEdge, target).bytecodeIndex = static_cast<uint16_t>(source);
}

void Translator::addEdge(Op &op, uint32_t &word, const Instruction &from, uint32_t target) {
  auto byteOffset = static_cast<size_t>(reinterpret_cast<char *>(&word) - reinterpret_cast<char *>(&op));
  branches.push_back({static_cast<size_t>(&op - out.ops.data()), byteOffset, reach(target),
                      target <= from.offset, from.offset});
}

Op *Translator::finish() {
  // A branch neither polls, counts nor reaches other fragments, so for those ends it goes by way of a jump.
  for (const Edge &edge : branches) {
    size_t target = blocks[edge.label].op;
    if (edge.isBackward || target == unknown || routine.candidate) {
      target = out.ops.size();
      out.beginBlock(blocks[edge.label].stackDepth);
      out.beginInstruction(routine.labels[edge.label].bytecodeIndex);
      emitEdgeCounter(edge.source, routine.labels[edge.label].bytecodeIndex);
      emitJump(edge.label, edge.isBackward);
    }
    char *word = reinterpret_cast<char *>(&out.ops[edge.op]) + edge.byteOffset;
    *reinterpret_cast<uint32_t *>(word) = static_cast<uint32_t>((target - edge.op) * sizeof(Op));
  }

  Op *ops = routine.fragments.emplace_back(out.ops.begin(), out.ops.end()).data();
  auto opOf = [&](size_t label) {
    return blocks[label].op == unknown ? routine.labels[label].op : ops + blocks[label].op;
  };
  for (const Edge &edge : jumps)
    ops[edge.op].setWide(std::bit_cast<uint64_t>(opOf(edge.label)));
  for (size_t counter : edgeCounters)
    routine.edgeCounters.push_back(ops + counter);
  for (size_t label = 0; label < blocks.size(); ++label)
    __atomic_store_n(&routine.labels[label].op, opOf(label), __ATOMIC_RELEASE);
  return ops;
}

std::unique_ptr<Routine> newRoutine(Method &method, uint32_t stackBase, uint32_t maxStack) {
  auto routine = std::make_unique<Routine>();
  routine->method = &method;
  routine->code = method.bytecode();
  routine->stackBase = stackBase;
  // One more slot takes an appendix, a void result, or what swap sets aside.
  routine->frameSize = sizeof(Frame) + roundUpToPair(stackBase + maxStack + 1) * sizeof(Value);
  return routine;
}

} // namespace

std::unique_ptr<Routine> translateMethod(Method &method) {
  const Code &code = *method.bytecode();
  bool hasOwnerSlot = method.isSynchronized() || method.holder->canUnload;
  auto routine = newRoutine(method, code.maxLocals + hasOwnerSlot, code.maxStack);
  routine->argumentSlots = method.argumentSlots;
  routine->hasOwnerSlot = hasOwnerSlot;
  routine->isSynchronized = method.isSynchronized();
  routine->handlers = code.handlers;
  routine->labels = findLabels(code, jit::isWatching());
  if (jit::isWatching())
    addCandidates(*routine);

  Translator translator(*routine);
  translator.emitPrologue();
  translator.translateReachable(0, 0);
  routine->start = translator.finish();
  return routine;
}

void translateFrom(Routine &routine, uint32_t bytecodeIndex, uint32_t stackDepth) {
  Translator translator(routine);
  translator.translateReachable(bytecodeIndex, stackDepth);
  translator.finish();
}

std::unique_ptr<Routine> translateInstruction(Method &method, uint32_t bytecodeIndex) {
  Instruction instruction = decodeInstruction(method.bytecode()->bytes, bytecodeIndex);
  uint32_t operandSlots = poppedSlots(instruction, method.holder->file().pool);
  auto routine = newRoutine(method, 0, operandSlots);
  routine->argumentSlots = operandSlots;

  Translator translator(*routine);
  translator.translateAlone(instruction);
  routine->start = translator.finish();
  return routine;
}

} // namespace jaot::interpreter
