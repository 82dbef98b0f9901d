#include "compiler/image/DroppedCode.h"

#include "compiler/backend/Compile.h"
#include "compiler/image/ObjectFiles.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Object/ELF.h>

namespace jaot {
namespace {

/// Each function has a section of its own, so a section's relocations are its function's.
void findCalled(llvm::StringRef member, std::string_view path, const llvm::StringMap<Method *> &dropped,
                std::vector<Method *> &called) {
  auto intact = [&](auto result) { return orFail(std::move(result), path); };
  auto file = intact(llvm::object::ELF64LEFile::create(member));
  auto sections = intact(file.sections());
  const auto *table =
      llvm::find_if(sections, [](auto &each) { return each.sh_type == llvm::ELF::SHT_SYMTAB; });
  if (table == sections.end())
    return;
  auto symbols = intact(file.symbols(table));
  llvm::StringRef names = intact(file.getStringTableForSymtab(*table));

  std::vector<Method *> droppedBySymbol(symbols.size());
  llvm::BitVector isDropped(sections.size());
  for (auto [symbol, method] : llvm::zip(symbols, droppedBySymbol)) {
    method = symbol.isExternal() ? dropped.lookup(intact(symbol.getName(names))) : nullptr;
    if (method && symbol.isDefined() && symbol.st_shndx < sections.size())
      isDropped.set(symbol.st_shndx);
  }
  for (const auto &section : sections) {
    if (section.sh_type != llvm::ELF::SHT_RELA || isDropped[section.sh_info] ||
        !(sections[section.sh_info].sh_flags & llvm::ELF::SHF_EXECINSTR))
      continue;
    for (const auto &relocation : intact(file.relas(section)))
      if (Method *&method = droppedBySymbol[relocation.getSymbol(false)])
        called.push_back(std::exchange(method, nullptr));
  }
}

} // namespace

std::vector<Method *> dropCode(const llvm::DenseSet<Method *> &dropped,
                               llvm::ArrayRef<llvm::MemoryBufferRef> archives) {
  if (dropped.empty())
    return {};
  llvm::StringMap<Method *> bySymbol(dropped.size());
  for (Method *method : dropped) {
    method->isCompiled = false;
    bySymbol[symbolOf(*method)] = method;
  }
  std::vector<Method *> called;
  for (llvm::MemoryBufferRef archive : archives)
    forEachMember(archive, [&](llvm::MemoryBufferRef member) {
      findCalled(member.getBuffer(), archive.getBufferIdentifier(), bySymbol, called);
    });
  llvm::sort(called);
  called.erase(llvm::unique(called), called.end());
  return called;
}

} // namespace jaot
