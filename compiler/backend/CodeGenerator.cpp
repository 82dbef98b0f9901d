#include "compiler/backend/CodeGenerator.h"

#include "compiler/backend/ClearDeadValues.h"
#include "compiler/backend/CodeTableWriter.h"
#include "compiler/debug/Variables.h"

#include <llvm/Analysis/RuntimeLibcallInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/AsmPrinterHandler.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/X86TargetParser.h>

namespace jaot::ir {
namespace {

constexpr const char *triple = "x86_64-unknown-linux-gnu";

constexpr std::pair<const char *, const char *> llvmOptions[] = {
    // Arguments are stored, never pushed, so a landing pad's stack pointer is that of the call.
    {"no-x86-call-frame-opt", "true"},
    // A guard's two sides count, though one is a single call.
    {"unswitch-threshold", "100"},
    // Checks count towards a body's size, and most of them go once it is unrolled.
    {"unroll-threshold-default", "300"},
    {"irce-skip-profitability-checks", "true"},
    // These find nothing to do in Java, and each has an analysis made again.
    {"disable-early-ifcvt", "true"},
    {"disable-mergeicmps", "true"},
    {"disable-partial-libcall-inlining", "true"},
    {"disable-replace-with-vec-lib", "true"},
};

} // namespace

llvm::Error initializeCodeGenerator(const CompileOptions &options) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  LLVMInitializeX86AsmParser();
  for (auto [name, value] : llvmOptions) {
    llvm::cl::Option *option = llvm::cl::getRegisteredOptions().lookup(name);
    if (!option || option->addOccurrence(0, name, value))
      return llvm::createStringError("this LLVM has no option -%s", name);
  }
  if (llvm::X86::parseArchX86(options.cpu, true) == llvm::X86::CK_None)
    return llvm::createStringError("-march=%s names no x86-64 processor", options.cpu.c_str());
  return llvm::Error::success();
}

std::unique_ptr<llvm::TargetMachine> makeTarget(const CompileOptions &options, Tier tier) {
  std::string error;
  const llvm::Target *x86 = llvm::TargetRegistry::lookupTarget(llvm::Triple(triple), error);
  llvm::TargetOptions settings;
  settings.AllowFPOpFusion = llvm::FPOpFusion::Strict; // JLS 15.4: each operation rounds.
  // A section for each method lets the linker drop and order them.
  settings.FunctionSections = true;
  settings.SeparateNamedSections = true;
  settings.UniqueSectionNames = false;
  auto level = tier == Tier::Quick ? llvm::CodeGenOptLevel::None : llvm::CodeGenOptLevel::Default;
  return std::unique_ptr<llvm::TargetMachine>(x86->createTargetMachine(
      llvm::Triple(triple), options.cpu, "", settings, llvm::Reloc::Static, llvm::CodeModel::Small, level));
}

// What TargetMachine::addPassesToEmitFile does, spelled out to get at the printer.
void generateCode(llvm::Module &module, llvm::TargetMachine &target, OutputKind output,
                  llvm::raw_pwrite_stream &out) {
  // The printer is told that there are no exceptions, so that it writes none of DWARF's tables.
  std::unique_ptr<llvm::MCAsmInfo> withoutTables(target.getTarget().createMCAsmInfo(
      *target.getMCRegisterInfo(), target.getTargetTriple(), target.Options.MCOptions));
  withoutTables->setExceptionsType(llvm::ExceptionHandling::None);

  llvm::legacy::PassManager passes;
  passes.add(new llvm::TargetLibraryInfoWrapperPass(target.getTargetTriple()));
  passes.add(new llvm::RuntimeLibraryInfoWrapper(target.getTargetTriple()));
  passes.add(llvm::createTargetTransformInfoWrapperPass(target.getTargetIRAnalysis()));
  llvm::TargetPassConfig *config = target.createPassConfig(passes);
  config->setDisableVerify(true);
  bool isForDebugger = finishVariables(module);
  if (!isForDebugger)
    config->disablePass(&llvm::LiveDebugValuesID);
  config->disablePass(&llvm::StackColoringLegacyID); // No stack object has a lifetime.
  passes.add(config);
  auto *machineModule = new llvm::MachineModuleInfoWrapperPass(&target);
  passes.add(machineModule);
  scheduleClearingOfDeadValues(*config);
  config->addISelPasses();
  config->addMachinePasses();
  config->setInitialized();

  auto fileType =
      output == OutputKind::Object ? llvm::CodeGenFileType::ObjectFile : llvm::CodeGenFileType::AssemblyFile;
  llvm::AsmPrinter *printer = target.getTarget().createAsmPrinter(
      target,
      llvm::cantFail(target.createMCStreamer(out, nullptr, fileType, machineModule->getMMI().getContext())));
  if (!isForDebugger) // A debugger needs them, to find the registers that callees have saved.
    printer->MAI = withoutTables.get();
  printer->addAsmPrinterHandler(makeCodeTableWriter(*printer));
  passes.add(printer);
  passes.add(llvm::createFreeMachineFunctionPass());
  passes.run(module);
}

} // namespace jaot::ir
