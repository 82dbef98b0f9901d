// The two ends of a profile: counters on a method's branches and calls, and their counts as LLVM's weights.
// Both work on IR fresh from the front end, where each of Java's branches is still one instruction.
#include "compiler/frontend/Builder.h"
#include "compiler/passes/Passes.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/profile/Counters.h"

#include <llvm/IR/ProfDataUtils.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace jaot::ir {
namespace {

struct JavaBranch {
  Instruction *terminator;
  uint32_t from;
  SmallVector<uint32_t, 2> targets; // The bytecode index of each successor.
};

std::vector<JavaBranch> findJavaBranches(Method &method, Function &function) {
  std::vector<JavaBranch> branches;
  const Code *code = method.bytecode();
  for (BasicBlock &block : function) {
    Instruction *end = block.getTerminator();
    if (!code || !isa<BranchInst, SwitchInst>(end) || end->getNumSuccessors() < 2 || !end->getDebugLoc())
      continue;
    Bytecode instruction = decodeInstruction(code->bytes, end->getDebugLoc().getCol());
    const OpcodeInfo &info = infoOf(instruction.opcode);
    JavaBranch branch{end, instruction.offset, {instruction.target}};
    if (info.operand == OperandKind::Switch) {
      for (SwitchCase each : decodeSwitchCases(code->bytes, instruction.offset))
        if (each.target != instruction.target)
          branch.targets.push_back(each.target);
    } else if (info.flow == Flow::Branches) {
      branch.targets.push_back(instruction.next);
    }
    if (branch.targets.size() == end->getNumSuccessors())
      branches.push_back(std::move(branch));
  }
  return branches;
}

template <class Counter>
GlobalVariable *defineCounters(Unit &unit, ArrayRef<Counter> counters) {
  ArrayRef words(reinterpret_cast<const uint64_t *>(counters.data()),
                 counters.size() * sizeof(Counter) / sizeof(uint64_t));
  Constant *contents = ConstantDataArray::get(unit.context, words);
  auto *table =
      new GlobalVariable(unit.module, contents->getType(), false, GlobalValue::PrivateLinkage, contents);
  table->setSection(Counter::section);
  table->setAlignment(Align::Of<Counter>());
  return table;
}

void countEdges(Unit &unit, Method &method, Function &function) {
  std::vector<EdgeCounter> counters{{&method, EdgeCounter::caller}};
  std::vector<BasicBlock *> places{&function.getEntryBlock()};
  for (const JavaBranch &branch : findJavaBranches(method, function)) {
    SmallDenseSet<uint32_t> seen;
    for (auto [index, target] : enumerate(branch.targets)) {
      if (!seen.insert(target).second)
        continue;
      counters.push_back({&method, static_cast<uint16_t>(branch.from), static_cast<uint16_t>(target)});
      places.push_back(
          SplitBlockPredecessors(branch.terminator->getSuccessor(index), branch.terminator->getParent(), ""));
    }
  }

  GlobalVariable *table = defineCounters<EdgeCounter>(unit, counters);
  Builder builder(unit);
  for (auto [index, block] : enumerate(places)) {
    builder.SetInsertPoint(block->getFirstNonPHIOrDbgOrAlloca());
    Value *count = builder.offsetBy(
        table, static_cast<int64_t>(index * sizeof(EdgeCounter) + offsetof(EdgeCounter, count)));
    builder.CreateStore(
        builder.CreateAdd(builder.CreateLoad(builder.getInt64Ty(), count), builder.getInt64(1)), count);
  }
}

void countReceivers(Unit &unit, Method &method, Function &function) {
  Builder builder(unit);
  for (CallBase *call : callsLastFirst(function)) {
    if (std::optional<Callee> callee = unit.calleeOf(*call); !callee || callee->kind != Callee::Dispatch)
      continue;
    builder.SetInsertPoint(call);
    builder.call(unit.leaf("jaotCountReceiver", "PIV"),
                 {defineCounters<ReceiverCounter>(unit, {{&method, call->getDebugLoc().getCol()}}),
                  builder.call(Marker::ClassOf, call->getArgOperand(0))});
  }
}

} // namespace

void insertCounters(Unit &unit, Method &method, Function &function) {
  countEdges(unit, method, function);
  countReceivers(unit, method, function);
}

void weighBranches(const Profile &profile, Method &method, Function &function) {
  const MethodProfile *counts = profile.of(method);
  if (!counts || counts->edges.empty())
    return;
  for (const JavaBranch &branch : findJavaBranches(method, function)) {
    SmallDenseMap<uint32_t, unsigned> cases;
    for (uint32_t target : branch.targets)
      ++cases[target];
    // What was never seen may still happen, the more likely the fewer runs there were.
    SmallVector<uint64_t, 2> weights;
    for (uint32_t target : branch.targets)
      weights.push_back(counts->countOf(branch.from, target) / cases[target] + 1);
    if (*max_element(weights) > 1)
      setFittedBranchWeights(*branch.terminator, weights, false);
  }
}

} // namespace jaot::ir
