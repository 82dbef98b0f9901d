#include "compiler/backend/CodeTableWriter.h"

#include "compiler/frontend/Unit.h"
#include "runtime/stack/CodeTable.h"

#include <llvm/BinaryFormat/ELF.h>
#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/AsmPrinterHandler.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/TargetRegisterInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCSectionELF.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/MCSymbolELF.h>

#include <map>

namespace jaot::ir {
namespace {

/// See FunctionInfo::savedRegisters. The frame's layout is checked, as the unwinder depends on it.
uint32_t savedRegistersOf(const MachineFunction &function) {
  constexpr StringRef pushOrder[] = {"R15", "R14", "R13", "R12", "RBX"};
  const MachineFrameInfo &frame = function.getFrameInfo();
  uint32_t mask = 0;
  int64_t offset = -16; // Below the return address and rbp.
  for (auto [bit, name] : enumerate(pushOrder)) {
    for (const CalleeSavedInfo &saved : frame.getCalleeSavedInfo()) {
      if (function.getSubtarget().getRegisterInfo()->getName(saved.getReg()) != name)
        continue;
      mask |= 1U << bit;
      offset -= 8;
      if (frame.getObjectOffset(saved.getFrameIdx()) != offset)
        report_fatal_error("the frame of " + function.getName() + " is not as the unwinder expects");
    }
  }
  return mask;
}

class CodeTableWriter final : public AsmPrinterHandler {
public:
  explicit CodeTableWriter(AsmPrinter &printer) : printer(printer), out(*printer.OutStreamer) {}

  void endModule() override {}

  void beginFunction(const MachineFunction *function) override {
    sites.clear();
    positions.clear();
    positionIndices.clear();
    padsByLabel.clear();
    for (const LandingPadInfo &pad : function->getLandingPads()) {
      for (MCSymbol *begin : pad.BeginLabels)
        padsByLabel[begin] = pad.LandingPadLabel;
      for (MCSymbol *end : pad.EndLabels)
        padsByLabel[end] = nullptr;
    }
    start =
        DILocation::get(function->getFunction().getContext(), 1, 0, function->getFunction().getSubprogram());
  }

  void beginInstruction(const MachineInstr *instruction) override {
    call = instruction->isCall() ? instruction : nullptr;
    if (instruction->isEHLabel())
      landingPad = padsByLabel.lookup(instruction->getOperand(0).getMCSymbol());
  }

  void endInstruction() override {
    if (!call)
      return;
    MCSymbol *returnAddress = printer.OutContext.createTempSymbol();
    out.emitLabel(returnAddress);
    sites.push_back(
        {returnAddress, landingPad, addPosition(call->getDebugLoc() ? *call->getDebugLoc() : *start)});
  }

  void endFunction(const MachineFunction *function) override {
    if (sites.empty())
      return;
    MCContext &context = printer.OutContext;
    const auto *code = static_cast<const MCSymbolELF *>(printer.CurrentFnSym->getSection().getBeginSymbol());
    constexpr unsigned flags = ELF::SHF_ALLOC | ELF::SHF_LINK_ORDER;
    out.pushSection();

    out.switchSection(context.getELFSection("jaot_calls", ELF::SHT_PROGBITS, flags, 0, "", false,
                                            MCSection::NonUniqueID, code));
    out.emitValueToAlignment(Align(4));
    MCSymbol *info = context.createTempSymbol();
    out.emitLabel(info);
    out.emitInt32(std::bit_cast<uint32_t>(
        FunctionInfo{static_cast<uint32_t>(sites.size()), savedRegistersOf(*function)}));
    for (const Site &site : sites) {
      out.emitAbsoluteSymbolDiff(site.returnAddress, printer.CurrentFnSym, 4);
      if (site.landingPad)
        out.emitAbsoluteSymbolDiff(site.landingPad, printer.CurrentFnSym, 4);
      else
        out.emitInt32(0);
      out.emitInt32(site.position);
    }
    for (const CodePosition &position : positions)
      out.emitInt64(std::bit_cast<uint64_t>(position));

    out.switchSection(context.getELFSection("jaot_functions", ELF::SHT_PROGBITS, flags, 0, "", false,
                                            MCSection::NonUniqueID, code));
    out.emitValueToAlignment(Align(4));
    out.emitSymbolValue(printer.CurrentFnSym, 4);
    out.emitSymbolValue(info, 4);
    out.popSection();
  }

private:
  struct Site {
    MCSymbol *returnAddress;
    MCSymbol *landingPad;
    uint32_t position;
  };

  uint32_t addPosition(const DILocation &location) {
    constexpr uint32_t outermost = UINT32_MAX;
    uint32_t caller = location.getInlinedAt() ? addPosition(*location.getInlinedAt()) : outermost;
    Method *method = Unit::methodAt(location);
    auto index = static_cast<uint32_t>(positions.size());
    auto [known, isNew] = positionIndices.try_emplace({method, location.getColumn(), caller}, index);
    if (isNew) {
      uint32_t distance = caller == outermost ? 0 : index - caller;
      if (distance > UINT16_MAX)
        report_fatal_error("too many inlined calls in " + printer.CurrentFnSym->getName());
      positions.push_back(
          {method, static_cast<uint16_t>(location.getColumn()), static_cast<uint16_t>(distance)});
    }
    return known->second;
  }

  AsmPrinter &printer;
  MCStreamer &out;
  const DILocation *start = nullptr;
  const MachineInstr *call = nullptr;
  MCSymbol *landingPad = nullptr;
  DenseMap<const MCSymbol *, MCSymbol *> padsByLabel;
  std::vector<Site> sites;
  std::vector<CodePosition> positions;
  std::map<std::tuple<Method *, unsigned, uint32_t>, uint32_t> positionIndices;
};

} // namespace

std::unique_ptr<AsmPrinterHandler> makeCodeTableWriter(AsmPrinter &printer) {
  return std::make_unique<CodeTableWriter>(printer);
}

} // namespace jaot::ir
