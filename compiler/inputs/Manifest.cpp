#include "compiler/inputs/Manifest.h"

#include "compiler/support/Diagnostics.h"

#include <llvm/ADT/StringExtras.h>

namespace jaot {
namespace {

/// Reads up to an empty line, and past it. Returns the number of the first invalid line, or zero.
unsigned readSection(llvm::StringRef &rest, std::map<std::string, std::string> &values) {
  auto isNameCharacter = [](char c) { return llvm::isAlnum(c) || c == '-' || c == '_'; };
  std::string *current = nullptr;
  for (unsigned number = 1;; ++number) {
    llvm::StringRef line = rest.substr(0, rest.find_first_of("\r\n"));
    rest = rest.drop_front(line.size());
    rest.consume_front("\r");
    rest.consume_front("\n");
    if (line.empty())
      return 0;

    if (current && line.consume_front(" ")) {
      *current += line;
      continue;
    }
    llvm::StringRef name = line.take_while(isNameCharacter);
    line = line.drop_front(name.size());
    if (name.empty() || !line.consume_front(": "))
      return number;
    current = &(values[name.lower()] = line);
  }
}

} // namespace

Manifest::Manifest(std::string text, std::string_view origin) : wholeText(std::move(text)) {
  llvm::StringRef rest = wholeText;
  if (unsigned number = readSection(rest, values))
    fail(origin, ": line ", number, ": invalid header", note,
         "each line is `Name: value`, in UTF-8 with no byte-order mark");
  for (Section section; !rest.empty() && readSection(rest, section) == 0; section.clear())
    if (section.contains("sealed"))
      sealedByName[section["name"]] = section["sealed"];
}

bool Manifest::seals(std::string_view package) const {
  auto own = sealedByName.find(concat(package, '/'));
  return llvm::StringRef(own == sealedByName.end() ? value("Sealed") : own->second)
      .equals_insensitive("true");
}

std::string Manifest::value(std::string_view name) const {
  auto found = values.find(llvm::StringRef(name).lower());
  return found == values.end() ? "" : llvm::StringRef(found->second).trim().str();
}

std::vector<std::string> Manifest::words(std::string_view name) const {
  std::string whole = value(name);
  llvm::SmallVector<llvm::StringRef> parts;
  llvm::SplitString(whole, parts);
  return {parts.begin(), parts.end()};
}

} // namespace jaot
