#include "compiler/backend/ClearDeadValues.h"

#include "compiler/analysis/MethodTraits.h"
#include "compiler/frontend/Unit.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/CodeGen/LivePhysRegs.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>

namespace jaot::ir {
namespace {

bool asksForCollection(const MachineInstr &call) {
  const DILocation *location = call.isCall() ? call.getDebugLoc().get() : nullptr;
  return location && jaot::asksForCollection(*Unit::methodAt(*location), location->getColumn());
}

bool catchesOutOfMemory(const DILocation &location) {
  return jaot::catchesOutOfMemory(*Unit::methodAt(location), location.getColumn()) ||
         (location.getInlinedAt() && catchesOutOfMemory(*location.getInlinedAt()));
}

/// The instructions before which to clear.
SmallSetVector<MachineInstr *, 4> findPlaces(MachineFunction &function) {
  SmallSetVector<MachineInstr *, 4> places;
  for (MachineBasicBlock &block : function) {
    for (MachineInstr &call : block) {
      if (!call.isCall() || !call.getDebugLoc())
        continue;
      if (asksForCollection(call))
        places.insert(&call);
      if (!block.hasEHPadSuccessor() || !catchesOutOfMemory(*call.getDebugLoc()))
        continue;
      for (MachineBasicBlock *pad : block.successors())
        if (auto first = pad->SkipPHIsLabelsAndDebug(pad->begin()); pad->isEHPad() && first != pad->end())
          places.insert(&*first);
    }
  }
  return places;
}

/// Which stack slots may yet be read.
class SlotLiveness {
public:
  explicit SlotLiveness(MachineFunction &function)
      : frame(function.getFrameInfo()), instructions(*function.getSubtarget().getInstrInfo()),
        liveIn(function.getNumBlockIDs(), BitVector(frame.getObjectIndexEnd())) {
    for (bool hasChanged = true; std::exchange(hasChanged, false);) {
      for (MachineBasicBlock &block : reverse(function)) {
        BitVector live = liveBefore(block, block.begin());
        hasChanged |= live != liveIn[block.getNumber()];
        liveIn[block.getNumber()] = std::move(live);
      }
    }
  }

  BitVector liveBefore(MachineBasicBlock &block, MachineBasicBlock::iterator place) const {
    BitVector live(frame.getObjectIndexEnd());
    for (MachineBasicBlock *successor : block.successors())
      live |= liveIn[successor->getNumber()];
    for (MachineInstr &instruction : reverse(make_range(place, block.end()))) {
      stepBackward(instruction, live);
      // A landing pad is entered from the middle of the block.
      for (MachineBasicBlock *successor : block.successors())
        if (instruction.isCall() && successor->isEHPad())
          live |= liveIn[successor->getNumber()];
    }
    return live;
  }

private:
  void stepBackward(const MachineInstr &instruction, BitVector &live) const {
    int slot = 0;
    if (TypeSize size = TypeSize::getZero();
        instructions.isStoreToStackSlot(instruction, slot, size) && slot >= 0) {
      if (std::cmp_greater_equal(size.getFixedValue(), frame.getObjectSize(slot)))
        live.reset(slot);
      return;
    }
    for (const MachineOperand &operand : instruction.operands())
      if (operand.isFI() && operand.getIndex() >= 0)
        live.set(operand.getIndex());
  }

  const MachineFrameInfo &frame;
  const TargetInstrInfo &instructions;
  std::vector<BitVector> liveIn;
};

const TargetRegisterClass &classNamed(const TargetRegisterInfo &registers, StringRef name) {
  return **find_if(registers.regclasses(),
                   [&](const auto *kind) { return registers.getRegClassName(kind) == name; });
}

/// A callee-saved register that the function never writes is its caller's.
SmallVector<MCPhysReg> deadRegistersBefore(MachineInstr &place, StringRef kind) {
  MachineBasicBlock &block = *place.getParent();
  const MachineRegisterInfo &usage = block.getParent()->getRegInfo();
  LivePhysRegs live(*usage.getTargetRegisterInfo());
  live.addLiveOutsNoPristines(block);
  for (MachineInstr &instruction : reverse(make_range(MachineBasicBlock::iterator(place), block.end())))
    live.stepBackward(instruction);
  return to_vector(
      make_filter_range(classNamed(*usage.getTargetRegisterInfo(), kind), [&](MCPhysReg candidate) {
        return live.available(usage, candidate) && usage.isPhysRegModified(candidate);
      }));
}

/// Wiping takes longer than a throw, so a handler skips it until the heap has been full.
std::string wipingCode(const MachineInstr &place, const TargetSubtargetInfo &target) {
  std::string wipe = target.checkFeatures("+avx512f") ? "" : "call jaotResetUpperVectors; ";
  wipe += "call jaotWipeStack";
  return asksForCollection(place) ? wipe : "cmpb $$0, jaotHeapWasFull(%rip); je 1f; " + wipe + "; 1:";
}

class ClearDeadValues final : public MachineFunctionPass {
public:
  static inline char id = 0;

  ClearDeadValues() : MachineFunctionPass(id) {}

  StringRef getPassName() const override { return "Clear dead values"; }

  bool runOnMachineFunction(MachineFunction &function) override {
    SmallSetVector<MachineInstr *, 4> places = findPlaces(function);
    if (places.empty())
      return false;
    SlotLiveness slots(function);
    for (MachineInstr *place : places)
      clearBefore(*place, slots.liveBefore(*place->getParent(), place));
    return true;
  }

private:
  static void clearBefore(MachineInstr &place, const BitVector &liveSlots) {
    MachineBasicBlock &block = *place.getParent();
    const TargetSubtargetInfo &target = block.getParent()->getSubtarget();
    SmallVector<MCPhysReg> registers = deadRegistersBefore(place, "GR64");
    SmallVector<MCPhysReg> vectors = deadRegistersBefore(place, "VR128");
    if (registers.empty())
      return;
    DebugLoc location = place.getDebugLoc();
    // What earlier calls left below this frame would show through the gaps in the frames of later ones.
    if (any_of(registers,
               [&](MCPhysReg dead) { return target.getRegisterInfo()->getName(dead) == StringRef("R11"); }))
      BuildMI(block, place, location, target.getInstrInfo()->get(TargetOpcode::INLINEASM))
          .addExternalSymbol(block.getParent()->createExternalSymbolName(wipingCode(place, target)))
          .addImm(InlineAsm::Extra_HasSideEffects);
    for (MCPhysReg dead : llvm::concat<MCPhysReg>(registers, vectors))
      target.getInstrInfo()->buildClearRegister(dead, block, place, location, /*AllowSideEffects=*/false);

    constexpr int64_t wordSize = sizeof(void *);
    MachineFrameInfo &frame = block.getParent()->getFrameInfo();
    for (int slot = 0; slot < frame.getObjectIndexEnd(); ++slot) {
      if (liveSlots[slot] || frame.isDeadObjectIndex(slot) || !frame.isSpillSlotObjectIndex(slot) ||
          frame.getObjectSize(slot) > wordSize)
        continue;
      frame.setObjectSize(slot, wordSize);
      target.getInstrInfo()->storeRegToStackSlot(block, place, registers.front(), false, slot,
                                                 &classNamed(*target.getRegisterInfo(), "GR64"), {});
    }
  }
};

} // namespace

// Registers are allocated by then at any level of optimization, and stack slots still have their numbers.
void scheduleClearingOfDeadValues(TargetPassConfig &config) {
  config.insertPass(&FixupStatepointCallerSavedID, new ClearDeadValues);
}

} // namespace jaot::ir
