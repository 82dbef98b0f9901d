#pragma once

#include <cstdint>
#include <string>

namespace jaot {

/// In lower case, with zeros in front up to the width.
inline std::string toHex(uint64_t value, size_t width = 1) {
  std::string text;
  for (; value || text.size() < width; value >>= 4)
    text.insert(text.begin(), "0123456789abcdef"[value & 0xF]);
  return text;
}

} // namespace jaot
