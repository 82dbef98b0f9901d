#include "compiler/image/ShortSymbols.h"

#include "compiler/support/Bytes.h"
#include "runtime/support/Concat.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/BinaryFormat/ELF.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/MC/StringTableBuilder.h>

#include <cstring>

using namespace llvm::ELF;

namespace jaot {
namespace {

template <class T>
std::vector<T> arrayAt(std::string_view file, size_t offset, size_t count) {
  std::vector<T> values(count);
  std::memcpy(values.data(), file.data() + offset, count * sizeof(T));
  return values;
}

/// Without what lies between brackets of either kind, which leaves "std::vector::resize".
std::string withoutArguments(std::string_view name) {
  std::string plain;
  unsigned depth = 0;
  for (char character : name) {
    if (character == '<' || character == '(')
      ++depth;
    else if ((character == '>' || character == ')') && depth > 0)
      --depth;
    else if (depth == 0 && !(character == ':' && plain.ends_with("::")))
      plain += character;
  }
  return plain;
}

/// That of a hidden class: the lambdas of one class then share their names.
std::string withoutSerialNumber(std::string_view name) {
  size_t start = name.find("+0x");
  size_t end = name.find('.', start);
  return end == std::string_view::npos ? std::string(name) : concat(name.substr(0, start), name.substr(end));
}

std::string shorten(const char *symbol) {
  llvm::ItaniumPartialDemangler demangler;
  std::string_view name = symbol;
  if (!name.starts_with("_Z") || demangler.partialDemangle(symbol) || !demangler.isFunction())
    return withoutSerialNumber(name.substr(0, name.rfind('(')));
  std::unique_ptr<char, decltype(&std::free)> demangled(demangler.getFunctionName(nullptr, nullptr),
                                                        std::free);
  return withoutArguments(demangled.get());
}

} // namespace

std::string withShortSymbols(std::string_view executable) {
  Elf64_Ehdr header = arrayAt<Elf64_Ehdr>(executable, 0, 1)[0];
  auto sections = arrayAt<Elf64_Shdr>(executable, header.e_shoff, header.e_shnum);
  Elf64_Shdr &table = *llvm::find_if(sections, [](auto &section) { return section.sh_type == SHT_SYMTAB; });
  Elf64_Shdr &strings = sections[table.sh_link];

  std::vector<Elf64_Sym> symbols(1);
  std::vector<std::string> names(1);
  for (const Elf64_Sym &symbol :
       arrayAt<Elf64_Sym>(executable, table.sh_offset, table.sh_size / sizeof(Elf64_Sym))) {
    if (symbol.st_shndx == SHN_UNDEF || symbol.getType() != STT_FUNC)
      continue;
    symbols.push_back(symbol);
    names.push_back(shorten(executable.data() + strings.sh_offset + symbol.st_name));
  }
  llvm::StringTableBuilder builder(llvm::StringTableBuilder::ELF);
  for (auto [symbol, name] : llvm::drop_begin(llvm::zip(symbols, names)))
    symbol.st_name = builder.add(name);
  builder.finalizeInOrder();
  std::vector<uint8_t> text(builder.getSize());
  builder.write(text.data());
  table.sh_info = llvm::count_if(symbols, [](auto &symbol) { return symbol.getBinding() == STB_LOCAL; });

  // The linker puts the symbols after all that is loaded, so only sections that nobody maps have to move.
  uint64_t tail = table.sh_offset;
  std::string file;
  file.reserve(executable.size());
  file = executable.substr(0, tail);
  auto append = [&](std::string_view contents, uint64_t alignment) {
    file.resize(llvm::alignTo(file.size(), std::max<uint64_t>(alignment, 1)));
    file += contents;
    return file.size() - contents.size();
  };
  for (Elf64_Shdr &section : sections) {
    if (section.sh_offset < tail || (section.sh_flags & SHF_ALLOC))
      continue;
    std::string_view contents = &section == &table ? asText(bytesOfArray(symbols))
                                : &section == &strings
                                    ? asText(text)
                                    : executable.substr(section.sh_offset, section.sh_size);
    section.sh_offset = append(contents, section.sh_addralign);
    section.sh_size = contents.size();
  }
  header.e_shoff = append(asText(bytesOfArray(sections)), alignof(Elf64_Shdr));
  file.replace(0, sizeof(header), asText(bytesOf(header)));
  return file;
}

} // namespace jaot
