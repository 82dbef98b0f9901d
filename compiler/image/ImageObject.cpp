#include "compiler/image/ImageObject.h"

#include "compiler/backend/Compile.h"
#include "compiler/support/Bytes.h"
#include "runtime/loader/Loading.h"
#include "runtime/support/Concat.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/BinaryFormat/ELF.h>
#include <llvm/Support/xxhash.h>

using namespace llvm::ELF;

namespace jaot {
namespace {

using layout::pageSize;

/// For each of layout::snapshotRegions.
constexpr const char *regionNames[] = {".jaot.metadata.tables", ".jaot.metadata.classes",
                                       ".jaot.metadata.members", ".jaot.heap"};

/// The mapped stretches follow, and then each section's relocations.
enum FixedSection : uint8_t { Null, Stubs, Cold, Store, Packed, Symbols, Strings, FixedSectionCount };

/// Where a stretch of the snapshot lies in the object file.
struct Placement {
  uintptr_t start;
  size_t section;
  size_t offset;
};

class ImageWriter {
public:
  ImageObject write(const SnapshotBytes &snapshot, std::span<const Stretch> cold, std::string_view store,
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

  void addSnapshot(const SnapshotBytes &snapshot, std::span<const Stretch> cold);
  void relocateCodeSlots();
  void addStub(const Method &method);
  void addTables();
  void setSection(size_t index, Elf64_Shdr header, std::span<const uint8_t> contents);
  void setData(size_t index, std::string_view name, uint64_t flags, uint64_t alignment,
               std::span<const uint8_t> contents) {
    setSection(
        index,
        {.sh_name = addString(name), .sh_type = SHT_PROGBITS, .sh_flags = flags, .sh_addralign = alignment},
        contents);
  }

  std::string file = std::string(sizeof(Elf64_Ehdr), '\0');
  std::string strings = std::string(1, '\0');
  std::vector<Elf64_Sym> symbols = std::vector<Elf64_Sym>(1);
  std::vector<Elf64_Shdr> sections = std::vector<Elf64_Shdr>(FixedSectionCount);
  std::vector<std::vector<Elf64_Rela>> relocations; // By section.
  std::vector<Placement> placements;
  std::vector<ImageSection> mapped;
  std::string stubs;
  uint32_t interpretDirect = addUndefinedSymbol("jaotInterpretDirect");
};

void ImageWriter::addSnapshot(const SnapshotBytes &snapshot, std::span<const Stretch> cold) {
  std::string coldBytes;
  for (auto [name, region] : llvm::zip_equal(regionNames, snapshot)) {
    Stretch rest{reinterpret_cast<uintptr_t>(region.data()),
                 reinterpret_cast<uintptr_t>(std::to_address(region.end()))};
    auto mapUpTo = [&](uintptr_t end) {
      placements.push_back({rest.start, sections.size(), 0});
      const ImageSection &section =
          mapped.emplace_back(concat(name, '.', mapped.size()), Stretch{rest.start, end});
      setData(sections.size(), section.name, SHF_ALLOC | SHF_WRITE, pageSize, section.stretch.bytes());
    };
    for (; !cold.empty() && cold[0].start < rest.end; cold = cold.subspan(1)) {
      mapUpTo(cold[0].start);
      placements.push_back({cold[0].start, Cold, coldBytes.size()});
      coldBytes += asText(cold[0].bytes());
      rest.start = cold[0].end;
    }
    mapUpTo(rest.end);
  }
  // Without the flag, the linker would discard code that only these pages refer to.
  setData(Cold, coldSection, SHF_GNU_RETAIN, 1, asBytes(coldBytes));
}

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
      auto address = reinterpret_cast<uintptr_t>(&slot);
      const Placement &place = std::ranges::upper_bound(placements, address, {}, &Placement::start)[-1];
      Elf64_Rela &relocation = relocations[place.section].emplace_back();
      relocation.r_offset = place.offset + (address - place.start);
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
  Elf64_Rela &relocation =
      relocations[Stubs].emplace_back(Elf64_Rela{.r_offset = stubs.size(), .r_addend = -4});
  relocation.setSymbolAndType(interpretDirect, R_X86_64_PC32);
  stubs.append(sizeof(uint32_t), '\0');
}

void ImageWriter::setSection(size_t index, Elf64_Shdr header, std::span<const uint8_t> contents) {
  file.resize(llvm::alignTo(file.size(), alignof(Elf64_Rela)));
  header.sh_offset = file.size();
  header.sh_size = contents.size();
  sections.resize(std::max(sections.size(), index + 1));
  sections[index] = header;
  file += asText(contents);
}

void ImageWriter::addTables() {
  for (auto [target, entries] : llvm::enumerate(relocations))
    if (!entries.empty())
      setSection(sections.size(),
                 {.sh_name = addString(".rela"),
                  .sh_type = SHT_RELA,
                  .sh_link = Symbols,
                  .sh_info = static_cast<uint32_t>(target),
                  .sh_entsize = sizeof(Elf64_Rela)},
                 bytesOfArray(entries));
  setSection(Symbols,
             {.sh_name = addString(".symtab"),
              .sh_type = SHT_SYMTAB,
              .sh_link = Strings,
              .sh_info = 1, // The first global symbol.
              .sh_entsize = sizeof(Elf64_Sym)},
             bytesOfArray(symbols));
  Elf64_Shdr stringTable{.sh_name = addString(".strtab"), .sh_type = SHT_STRTAB};
  setSection(Strings, stringTable, asBytes(strings));
}

ImageObject ImageWriter::write(const SnapshotBytes &snapshot, std::span<const Stretch> cold,
                               std::string_view store, std::span<Method *const> stubbed) && {
  constexpr size_t usualSize = size_t{256} << 20; // Growing would copy; untouched pages cost nothing.
  file.reserve(usualSize);
  addSnapshot(snapshot, cold);
  relocations.resize(sections.size());
  relocateCodeSlots();
  for (const Method *method : stubbed)
    addStub(*method);
  setData(Stubs, ".text.stubs", SHF_ALLOC | SHF_EXECINSTR, 1, asBytes(stubs));
  // So that the build id stands for the store too.
  uint64_t digest = llvm::xxh3_64bits(llvm::StringRef(store));
  setData(Store, storeSection, SHF_ALLOC, pageSize, bytesOf(digest));
  // The linker may put a section of zeros that it has no rule for after this one, so it claims the addresses
  // of both.
  setData(Packed, packedSection, SHF_ALLOC, packedSectionAlignment, {});
  sections[Packed].sh_type = SHT_NOBITS;
  sections[Packed].sh_size = store.size() + 2 * sections[Cold].sh_size;
  addTables();

  file.resize(llvm::alignTo(file.size(), alignof(Elf64_Shdr)));
  Elf64_Ehdr header{.e_ident = {0x7F, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                    .e_type = ET_REL,
                    .e_machine = EM_X86_64,
                    .e_version = EV_CURRENT,
                    .e_shoff = file.size(),
                    .e_ehsize = sizeof(Elf64_Ehdr),
                    .e_shentsize = sizeof(Elf64_Shdr),
                    .e_shnum = static_cast<uint16_t>(sections.size()),
                    .e_shstrndx = Strings};
  file += asText(bytesOfArray(sections));
  file.replace(0, sizeof(header), asText(bytesOf(header)));
  return {std::move(file), std::move(mapped)};
}

} // namespace

ImageObject writeImageObject(const SnapshotBytes &snapshot, std::span<const Stretch> cold,
                             std::string_view store, std::span<Method *const> stubbed) {
  return ImageWriter().write(snapshot, cold, store, stubbed);
}

} // namespace jaot
