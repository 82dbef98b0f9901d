#include "compiler/debug/DebugObject.h"

#include "compiler/backend/CodeGenerator.h"
#include "compiler/debug/ClassTypes.h"
#include "compiler/support/Files.h"
#include "runtime/support/Concat.h"

#include <llvm/BinaryFormat/ELF.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCObjectFileInfo.h>
#include <llvm/MC/MCSectionELF.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/SmallVectorMemoryBuffer.h>
#include <llvm/Target/TargetMachine.h>

namespace jaot::debug {
namespace {

constexpr std::string_view scriptName = "jaot-gdb.py";

void emitTypes(llvm::MCStreamer &out, const llvm::MCObjectFileInfo &sections) {
  DwarfWriter writer;
  describeClasses(writer);

  llvm::MCSymbol *abbreviations = out.getContext().createTempSymbol();
  out.switchSection(sections.getDwarfAbbrevSection());
  out.emitLabel(abbreviations);
  out.emitBytes(writer.takeAbbreviations());

  std::string entries = writer.takeEntries();
  out.switchSection(sections.getDwarfInfoSection());
  out.emitInt32(DwarfWriter::headerSize - sizeof(uint32_t) + entries.size());
  out.emitInt16(DwarfWriter::version);
  out.emitSymbolValue(abbreviations, sizeof(uint32_t));
  out.emitInt8(sizeof(void *));
  out.emitBytes(entries);
}

/// The format is in gdb's manual, under "The .debug_gdb_scripts section".
void emitScript(llvm::MCStreamer &out, const std::string &packFolder) {
  constexpr char pythonText = 4;
  out.switchSection(out.getContext().getELFSection(".debug_gdb_scripts", llvm::ELF::SHT_PROGBITS, 0));
  out.emitBytes(
      concat(pythonText, scriptName, '\n', asText(mapFile(concat(packFolder, '/', scriptName))), '\0'));
}

} // namespace

std::unique_ptr<llvm::MemoryBuffer> writeDebugObject(const std::string &packFolder,
                                                     const CompileOptions &options) {
  std::unique_ptr<llvm::TargetMachine> target = ir::makeTarget(options, Tier::Quick);
  llvm::MCContext context(target->getTargetTriple(), target->getMCAsmInfo(), target->getMCRegisterInfo(),
                          target->getMCSubtargetInfo(), nullptr, &target->Options.MCOptions);
  std::unique_ptr<llvm::MCObjectFileInfo> sections(
      target->getTarget().createMCObjectFileInfo(context, false));
  context.setObjectFileInfo(sections.get());

  llvm::SmallVector<char, 0> bytes;
  llvm::raw_svector_ostream file(bytes);
  std::unique_ptr<llvm::MCStreamer> out =
      llvm::cantFail(target->createMCStreamer(file, nullptr, llvm::CodeGenFileType::ObjectFile, context));
  emitTypes(*out, *sections);
  emitScript(*out, packFolder);
  out->finish();
  return std::make_unique<llvm::SmallVectorMemoryBuffer>(std::move(bytes), false);
}

} // namespace jaot::debug
