#include "compiler/inputs/ArgumentFiles.h"

#include "compiler/support/Failure.h"
#include "compiler/support/Files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace jaot {
namespace {

bool isLineEnd(char c) { return c == '\n' || c == '\r'; }

char take(llvm::StringRef &text) {
  char first = text.front();
  text = text.drop_front();
  return first;
}

char unescape(char c) {
  switch (c) {
  case 'n': return '\n';
  case 'r': return '\r';
  case 't': return '\t';
  case 'f': return '\f';
  default: return c;
  }
}

/// Only here is a backslash special. An unclosed quotation ends with its line.
void readQuoted(llvm::StringRef &text, char quote, std::string &word) {
  while (!text.empty() && !isLineEnd(text.front())) {
    char c = take(text);
    if (c == quote)
      return;
    if (c != '\\')
      word += c;
    else if (!text.empty() && isLineEnd(text.front()))
      text = text.ltrim();
    else if (!text.empty())
      word += unescape(take(text));
  }
}

std::string readText(const std::string &path) {
  std::string_view bytes = asText(mapFile(path));
  std::string text;
  if (!llvm::hasUTF16ByteOrderMark({bytes.data(), bytes.size()}) ||
      !llvm::convertUTF16ToUTF8String(llvm::ArrayRef(bytes.data(), bytes.size()), text))
    text = bytes;
  if (text.contains('\0'))
    fail(path, ": an argument file must be text");
  return text;
}

} // namespace

std::vector<std::string> splitArgumentFile(std::string_view contents) {
  llvm::StringRef text = contents;
  text.consume_front("\xEF\xBB\xBF");
  std::vector<std::string> words;
  while (!(text = text.ltrim()).empty()) {
    if (text.front() == '#') {
      text = text.drop_until(isLineEnd);
      continue;
    }
    std::string &word = words.emplace_back();
    while (!text.empty() && !llvm::isSpace(text.front()) && text.front() != '#') {
      if (char c = take(text); c == '"' || c == '\'')
        readQuoted(text, c, word);
      else
        word += c;
    }
  }
  return words;
}

std::vector<std::string> expandArgumentFiles(const std::vector<std::string> &arguments,
                                             std::vector<std::string> &filesRead) {
  std::vector<std::string> words;
  for (const std::string &argument : arguments) {
    if (argument.starts_with("@@"))
      words.push_back(argument.substr(1));
    else if (argument.starts_with('@'))
      llvm::append_range(words, splitArgumentFile(readText(filesRead.emplace_back(argument.substr(1)))));
    else
      words.push_back(argument);
  }
  return words;
}

} // namespace jaot
