#include "runtime/classfile/Names.h"

#include <algorithm>

namespace jaot {
namespace {

/// Removes one field descriptor from the front, if there is one.
bool consumeFieldDescriptor(std::string_view &text) {
  size_t dimensions = text.find_first_not_of('[');
  if (dimensions > maxArrayDimensions)
    return false;
  size_t last = dimensions;
  if (text[dimensions] == 'L') {
    last = text.find(';');
    if (last == std::string_view::npos || !isClassName(text.substr(dimensions + 1, last - dimensions - 1)))
      return false;
  } else if (!std::string_view("ZBCSIJFD").contains(text[dimensions])) {
    return false;
  }
  text.remove_prefix(last + 1);
  return true;
}

bool isReserved(char c) { return c == '.' || c == ';' || c == '[' || c == '/'; }

} // namespace

bool isModifiedUtf8(std::string_view text, bool allowOverlong) {
  for (size_t index = 0; index < text.size();) {
    auto lead = static_cast<uint8_t>(text[index++]);
    if (lead != 0 && lead < 0x80)
      continue;
    if (lead < 0xC0 || lead >= 0xF0)
      return false;
    size_t following = lead < 0xE0 ? 1 : 2;
    if (text.size() - index < following)
      return false;
    uint32_t value = lead & (following == 1 ? 0x1F : 0x0F);
    for (size_t end = index + following; index < end; ++index) {
      if ((text[index] & 0xC0) != 0x80)
        return false;
      value = value << 6 | (text[index] & 0x3F);
    }
    bool isShortest = following == 1 ? value == 0 || value >= 0x80 : value >= 0x800;
    if (!isShortest && !allowOverlong)
      return false;
  }
  return true;
}

bool isFieldName(std::string_view text) { return !text.empty() && std::ranges::none_of(text, isReserved); }

bool isMethodName(std::string_view text) {
  return text == "<init>" || text == "<clinit>" ||
         (isFieldName(text) && text.find_first_of("<>") == std::string_view::npos);
}

bool isClassName(std::string_view text) {
  char previous = '/';
  for (char c : text) {
    if (c == '/' ? previous == '/' : isReserved(c))
      return false;
    previous = c;
  }
  return previous != '/';
}

bool isClassOrArrayName(std::string_view text) {
  return text.starts_with('[') ? isFieldDescriptor(text) : isClassName(text);
}

bool isFieldDescriptor(std::string_view text) { return consumeFieldDescriptor(text) && text.empty(); }

bool isMethodDescriptor(std::string_view text) {
  if (!text.starts_with('('))
    return false;
  text.remove_prefix(1);
  while (!text.starts_with(')'))
    if (!consumeFieldDescriptor(text))
      return false;
  text.remove_prefix(1);
  return text == "V" || isFieldDescriptor(text);
}

} // namespace jaot
