#include "compiler/backend/MethodAddresses.h"

#include "compiler/frontend/MethodNumbers.h"

#include <llvm/Object/ELF.h>
#include <llvm/Support/Endian.h>

namespace jaot {
namespace {

using File = llvm::object::ELF64LEFile;

/// Zero for each symbol that is not a method's number.
std::vector<uintptr_t> addressesOfSymbols(const File &file, const File::Elf_Shdr &table,
                                          std::span<Method *const> numbered) {
  llvm::StringRef names = llvm::cantFail(file.getStringTableForSymtab(table));
  std::vector<uintptr_t> addresses;
  for (const File::Elf_Sym &symbol : llvm::cantFail(file.symbols(&table))) {
    llvm::StringRef name = llvm::cantFail(symbol.getName(names));
    size_t number = 0;
    bool isNumber = name.consume_front(ir::methodSymbolPrefix) && !name.getAsInteger(10, number);
    addresses.push_back(isNumber ? reinterpret_cast<uintptr_t>(numbered[number]) : 0);
  }
  return addresses;
}

/// Most relocations can be applied here, which spares the linker a million of them in a large program. The
/// others become relative to address zero.
void relocate(const File &file, File::Elf_Shdr &section, std::span<const uintptr_t> addresses) {
  auto *target =
      const_cast<uint8_t *>(file.base()) + llvm::cantFail(file.getSection(section.sh_info))->sh_offset;
  File::Elf_Rela_Range entries = llvm::cantFail(file.relas(section));
  auto *kept = const_cast<File::Elf_Rela *>(entries.begin());
  for (File::Elf_Rela entry : entries) {
    if (uintptr_t address = addresses[entry.getSymbol(false)]) {
      entry.r_addend += static_cast<int64_t>(address);
      entry.setSymbol(0, false);
      if (entry.getType(false) == llvm::ELF::R_X86_64_32) {
        llvm::support::endian::write32le(target + entry.r_offset, entry.r_addend);
        continue;
      }
    }
    *kept++ = entry;
  }
  section.sh_size = (kept - entries.begin()) * sizeof(File::Elf_Rela);
}

} // namespace

std::unique_ptr<llvm::MemoryBuffer> withMethodAddresses(std::string_view object,
                                                        std::span<Method *const> numbered) {
  auto copy = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(object.size());
  object.copy(copy->getBufferStart(), object.size());
  File file = llvm::cantFail(File::create({copy->getBufferStart(), object.size()}));
  File::Elf_Shdr_Range sections = llvm::cantFail(file.sections());
  std::vector<uintptr_t> addresses;
  for (const File::Elf_Shdr &section : sections)
    if (section.sh_type == llvm::ELF::SHT_SYMTAB)
      addresses = addressesOfSymbols(file, section, numbered);
  for (const File::Elf_Shdr &section : sections)
    if (section.sh_type == llvm::ELF::SHT_RELA)
      relocate(file, const_cast<File::Elf_Shdr &>(section), addresses);
  return copy;
}

} // namespace jaot
