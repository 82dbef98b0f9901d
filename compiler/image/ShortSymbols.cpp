#include "compiler/image/ShortSymbols.h"

#include "compiler/support/Bytes.h"
#include "runtime/support/Concat.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/BinaryFormat/ELF.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/MC/StringTableBuilder.h>

using namespace llvm::ELF;

namespace jaot {
namespace {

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
  // GCC's copies of a function have suffixes.
  std::string mangled(name.starts_with("_Z") ? name.substr(0, name.find('.')) : "");
  if (mangled.empty() || demangler.partialDemangle(mangled.c_str()) || !demangler.isFunction())
    return withoutSerialNumber(name.substr(0, name.rfind('(')));
  std::unique_ptr<char, decltype(&std::free)> demangled(demangler.getFunctionName(nullptr, nullptr),
                                                        std::free);
  return withoutArguments(demangled.get());
}

} // namespace

void shortenSymbols(Executable &executable) {
  const char *strings = executable.contentsOf(".strtab").data();
  std::vector<Elf64_Sym> symbols(1);
  std::vector<std::string> names(1);
  for (const Elf64_Sym &symbol : arrayOf<Elf64_Sym>(executable.contentsOf(".symtab"))) {
    if (symbol.st_shndx == SHN_UNDEF || symbol.getType() != STT_FUNC)
      continue;
    symbols.push_back(symbol);
    names.push_back(shorten(strings + symbol.st_name));
  }
  llvm::StringTableBuilder builder(llvm::StringTableBuilder::ELF);
  for (auto [symbol, name] : llvm::drop_begin(llvm::zip(symbols, names)))
    symbol.st_name = builder.add(name);
  builder.finalizeInOrder();
  std::vector<uint8_t> text(builder.getSize());
  builder.write(text.data());
  executable.headerOf(".symtab").sh_info =
      llvm::count_if(symbols, [](auto &symbol) { return symbol.getBinding() == STB_LOCAL; });
  executable.replace(".symtab", std::string(asText(bytesOfArray(symbols))));
  executable.replace(".strtab", std::string(asText(text)));
}

} // namespace jaot
