#include "compiler/inputs/Manifest.h"

#include "compiler/support/Diagnostics.h"

#include <llvm/ADT/StringExtras.h>

namespace jaot {

Manifest::Manifest(std::string text, std::string_view origin) : wholeText(std::move(text)) {
  auto isNameCharacter = [](char c) { return llvm::isAlnum(c) || c == '-' || c == '_'; };
  llvm::StringRef rest = wholeText;
  std::string *current = nullptr;
  for (unsigned number = 1;; ++number) {
    llvm::StringRef line = rest.substr(0, rest.find_first_of("\r\n"));
    if (line.empty())
      return;
    rest = rest.drop_front(line.size());
    rest.consume_front("\r");
    rest.consume_front("\n");

    if (current && line.consume_front(" ")) {
      *current += line;
      continue;
    }
    llvm::StringRef name = line.take_while(isNameCharacter);
    line = line.drop_front(name.size());
    if (name.empty() || !line.consume_front(": "))
      fail(origin, ": line ", number, ": invalid header", note,
           "each line is `Name: value`, in UTF-8 with no byte-order mark");
    current = &(values[name.lower()] = line);
  }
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
