#include "compiler/image/ImageObject.h"

#include "compiler/backend/Compile.h"
#include "compiler/support/Bytes.h"
#include "runtime/loader/Loading.h"
#include "runtime/support/Concat.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/BinaryFormat/ELF.h>

using namespace llvm::ELF;

namespace jaot {
namespace {

constexpr uint64_t pageSize = 4096;

enum SectionIndex : uint8_t {
  Null,
  Tables, // From here to the store, as imageSections.
  Classes,
  Members,
  Heap,
  Store,
  Stubs,
  ClassRelocations,
  MemberRelocations,
  StubRelocations,
  Symbols,
  Strings,
  SectionCount
};

class ImageWriter {
public:
  std::string write(const SnapshotBytes &snapshot, std::string_view store,
                    std::span<Method *const> stubbed) &&;

private:
  uint32_t addString(std::string_view text) {
    auto offset = static_cast<uint32_t>(strings.size());
    strings.append(text).push_back('\0');
    return offset;
  }

  uint32_t addUndefinedSymbol(std::string_view name) {
    symbols.push_back({.st_name = addString(name), .st_info = STB_GLOBAL << 4});
    return symbols.size() - 1;
  }

  void relocateCodeSlots();
  void addStub(const Method &method);
  void addRelocations(SectionIndex index, SectionIndex target, const std::vector<Elf64_Rela> &entries);
  void addSection(SectionIndex index, Elf64_Shdr header, std::span<const uint8_t> contents);

  std::string file = std::string(sizeof(Elf64_Ehdr), '\0');
  std::string strings = std::string(1, '\0');
  std::vector<Elf64_Sym> symbols = std::vector<Elf64_Sym>(1);
  std::vector<Elf64_Rela> classRelocations;
  std::vector<Elf64_Rela> memberRelocations;
  std::string stubs;
  std::vector<Elf64_Rela> stubRelocations;
  Elf64_Shdr sections[SectionCount] = {};
  uint32_t interpretDirect = addUndefinedSymbol("jaotInterpretDirect");
};

void ImageWriter::relocateCodeSlots() {
  uint32_t interpretSelected = addUndefinedSymbol("jaotInterpretSelected");
  llvm::DenseMap<const Method *, uint32_t> methodSymbols;
  auto symbolFor = [&](const Method *method, bool dispatches) {
    if (!method || !method->isCompiled)
      return dispatches ? interpretSelected : interpretDirect;
    uint32_t &symbol = methodSymbols[method];
    if (!symbol)
      symbol = addUndefinedSymbol(symbolOf(*method));
    return symbol;
  };

  forEachClass([&](Class &klass) {
    forEachCodeSlot(klass, [&](CodeAddress &slot, Method *method, bool dispatches) {
      Elf64_Rela &relocation = (dispatches ? classRelocations : memberRelocations).emplace_back();
      relocation.r_offset = reinterpret_cast<uintptr_t>(&slot) -
                            (dispatches ? layout::snapshotClasses : layout::snapshotMembers);
      relocation.setSymbolAndType(symbolFor(method, dispatches), R_X86_64_32);
    });
  });
}

/// The symbol is untyped, which keeps it out of the executable's table.
void ImageWriter::addStub(const Method &method) {
  constexpr std::string_view moveToR10 = "\x41\xBA";
  constexpr std::string_view jump = "\xE9";
  Elf64_Sym &symbol = symbols[addUndefinedSymbol(symbolOf(method))];
  symbol.st_shndx = Stubs;
  symbol.st_value = stubs.size();
  stubs += concat(moveToR10, asText(bytesOf(Compact(&method))), jump);
  Elf64_Rela &relocation = stubRelocations.emplace_back(Elf64_Rela{.r_offset = stubs.size(), .r_addend = -4});
  relocation.setSymbolAndType(interpretDirect, R_X86_64_PC32);
  stubs.append(sizeof(uint32_t), '\0');
}

void ImageWriter::addRelocations(SectionIndex index, SectionIndex target,
                                 const std::vector<Elf64_Rela> &entries) {
  addSection(index,
             {.sh_name = addString(".rela"),
              .sh_type = SHT_RELA,
              .sh_link = Symbols,
              .sh_info = target,
              .sh_entsize = sizeof(Elf64_Rela)},
             bytesOfArray(entries));
}

void ImageWriter::addSection(SectionIndex index, Elf64_Shdr header, std::span<const uint8_t> contents) {
  file.resize(llvm::alignTo(file.size(), alignof(Elf64_Rela)));
  header.sh_offset = file.size();
  header.sh_size = contents.size();
  sections[index] = header;
  file += asText(contents);
}

std::string ImageWriter::write(const SnapshotBytes &snapshot, std::string_view store,
                               std::span<Method *const> stubbed) && {
  relocateCodeSlots();
  for (const Method *method : stubbed)
    addStub(*method);
  constexpr size_t usualSize = size_t{256} << 20; // Growing would copy; untouched pages cost nothing.
  file.reserve(usualSize);

  for (auto [index, section] : llvm::enumerate(imageSections)) {
    bool isStore = index == snapshot.size();
    addSection(static_cast<SectionIndex>(Tables + index),
               {.sh_name = addString(section.name),
                .sh_type = SHT_PROGBITS,
                .sh_flags = isStore ? SHF_ALLOC : SHF_ALLOC | SHF_WRITE,
                .sh_addralign = pageSize},
               isStore ? asBytes(store) : snapshot[index]);
  }
  addSection(
      Stubs,
      {.sh_name = addString(".text.stubs"), .sh_type = SHT_PROGBITS, .sh_flags = SHF_ALLOC | SHF_EXECINSTR},
      asBytes(stubs));
  addRelocations(ClassRelocations, Classes, classRelocations);
  addRelocations(MemberRelocations, Members, memberRelocations);
  addRelocations(StubRelocations, Stubs, stubRelocations);
  addSection(Symbols,
             {.sh_name = addString(".symtab"),
              .sh_type = SHT_SYMTAB,
              .sh_link = Strings,
              .sh_info = 1, // The first global symbol.
              .sh_entsize = sizeof(Elf64_Sym)},
             bytesOfArray(symbols));
  Elf64_Shdr stringTable{.sh_name = addString(".strtab"), .sh_type = SHT_STRTAB};
  addSection(Strings, stringTable, asBytes(strings));

  file.resize(llvm::alignTo(file.size(), alignof(Elf64_Shdr)));
  Elf64_Ehdr header{.e_ident = {0x7F, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                    .e_type = ET_REL,
                    .e_machine = EM_X86_64,
                    .e_version = EV_CURRENT,
                    .e_shoff = file.size(),
                    .e_ehsize = sizeof(Elf64_Ehdr),
                    .e_shentsize = sizeof(Elf64_Shdr),
                    .e_shnum = SectionCount,
                    .e_shstrndx = Strings};
  file += asText(bytesOf(sections));
  file.replace(0, sizeof(header), asText(bytesOf(header)));
  return std::move(file);
}

} // namespace

std::string writeImageObject(const SnapshotBytes &snapshot, std::string_view store,
                             std::span<Method *const> stubbed) {
  return ImageWriter().write(snapshot, store, stubbed);
}

} // namespace jaot
