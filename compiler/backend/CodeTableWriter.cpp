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
#include <llvm/Support/LEB128.h>

namespace jaot::ir {
namespace {

constexpr size_t methodSize = sizeof(Compact<Method>);

/// See CallSite::savedRegisters. The frame's layout is checked, as the unwinder depends on it.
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
    scopes.clear();
    scopeOffsets.clear();
    scopeMethods.clear();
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
    const DILocation &location = call->getDebugLoc() ? *call->getDebugLoc() : *start;
    sites.push_back({returnAddress, landingPad, addScope(location), location.getColumn()});
  }

  void endFunction(const MachineFunction *function) override {
    if (sites.empty())
      return;
    out.pushSection();
    switchTo("jaot_calls");
    MCSymbol *table = printer.OutContext.createTempSymbol();
    out.emitLabel(table);
    out.emitInt8(savedRegistersOf(*function));
    out.emitULEB128IntValue(sites.size());
    out.emitULEB128IntValue(scopes.size());
    emitScopes();
    emitSites();

    switchTo("jaot_functions");
    out.emitValueToAlignment(Align::Of<FunctionEntry>());
    out.emitSymbolValue(printer.CurrentFnSym, 4);
    out.emitSymbolValue(table, 4);
    out.popSection();
  }

private:
  struct Site {
    MCSymbol *returnAddress;
    MCSymbol *landingPad = nullptr;
    uint32_t scope = 0;
    uint32_t bytecodeIndex = 0;
  };

  /// The linker orders and discards this section together with the function's.
  void switchTo(StringRef name) {
    const auto *code = static_cast<const MCSymbolELF *>(printer.CurrentFnSym->getSection().getBeginSymbol());
    unsigned id = static_cast<const MCSectionELF &>(printer.CurrentFnSym->getSection()).getUniqueID();
    out.switchSection(printer.OutContext.getELFSection(
        name, ELF::SHT_PROGBITS, ELF::SHF_ALLOC | ELF::SHF_LINK_ORDER, 0, "", false, id, code));
  }

  void emitScopes() {
    NumberingContext &context = NumberingContext::of(start->getContext());
    size_t done = 0;
    for (auto [offset, method] : scopeMethods) {
      out.emitBytes(scopes.slice(done, offset));
      if (context.usesMethodSymbols)
        out.emitSymbolValue(printer.OutContext.getOrCreateSymbol(context.symbolFor(*method)), methodSize);
      else
        out.emitIntValue(reinterpret_cast<uintptr_t>(method), methodSize);
      done = offset + methodSize;
    }
    out.emitBytes(scopes.substr(done));
  }

  void emitSites() {
    Site last{printer.CurrentFnSym};
    for (const Site &site : sites) {
      uint32_t flags = (site.scope != last.scope ? CallFlags::newScope : 0) |
                       (site.landingPad != last.landingPad ? CallFlags::newLandingPad : 0);
      out.emitAbsoluteSymbolDiffAsULEB128(site.returnAddress, last.returnAddress);
      out.emitULEB128IntValue(site.bytecodeIndex << CallFlags::width | flags);
      if (flags & CallFlags::newScope)
        out.emitULEB128IntValue(site.scope);
      if (flags & CallFlags::newLandingPad)
        out.emitAbsoluteSymbolDiffAsULEB128(site.landingPad ? site.landingPad : printer.CurrentFnSym,
                                            printer.CurrentFnSym);
      last = site;
    }
  }

  /// The offset of the location's scope, which all calls of one inlined body share.
  uint32_t addScope(const DILocation &location) {
    const DILocation *caller = location.getInlinedAt();
    uint32_t callerScope = caller ? addScope(*caller) : UINT32_MAX;
    uint32_t callerIndex = caller ? caller->getColumn() : 0;
    Method *method = Unit::methodAt(location);
    auto offset = static_cast<uint32_t>(scopes.size());
    auto [known, isNew] = scopeOffsets.try_emplace({method, callerScope, callerIndex}, offset);
    if (isNew) {
      raw_svector_ostream stream(scopes);
      scopeMethods.emplace_back(offset, method);
      stream.write_zeros(methodSize);
      encodeULEB128(caller ? offset - callerScope : 0, stream);
      if (caller)
        encodeULEB128(callerIndex, stream);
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
  SmallString<0> scopes; // With zeros for their methods.
  std::vector<std::pair<uint32_t, Method *>> scopeMethods;
  DenseMap<std::tuple<Method *, uint32_t, uint32_t>, uint32_t> scopeOffsets;
};

} // namespace

std::unique_ptr<AsmPrinterHandler> makeCodeTableWriter(AsmPrinter &printer) {
  return std::make_unique<CodeTableWriter>(printer);
}

} // namespace jaot::ir
