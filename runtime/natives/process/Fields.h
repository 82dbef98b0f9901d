// Takes apart the text files of /proc and /sys.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace jaot {

/// The pieces between separators, but for empty ones.
inline std::vector<std::string_view> splitFields(std::string_view text,
                                                 std::string_view separators = " \t\n") {
  std::vector<std::string_view> fields;
  while (!text.empty()) {
    std::string_view field = text.substr(0, text.find_first_of(separators));
    if (!field.empty())
      fields.push_back(field);
    text.remove_prefix(std::min(field.size() + 1, text.size()));
  }
  return fields;
}

/// The number that the text starts with.
inline std::optional<int64_t> leadingNumber(std::string_view text) {
  int64_t number = 0;
  if (std::from_chars(text.begin(), text.end(), number).ec != std::errc())
    return std::nullopt;
  return number;
}

/// The numbers on the first line that starts with the label as a word; on the very first line for no label.
inline std::vector<int64_t> numbersOnLine(std::string_view text, std::string_view label = {}) {
  std::vector<int64_t> numbers;
  for (std::string_view line : splitFields(text, "\n")) {
    std::vector<std::string_view> fields = splitFields(line);
    if (!label.empty() && (fields.empty() || fields[0] != label))
      continue;
    for (std::string_view field : fields)
      if (std::optional<int64_t> number = leadingNumber(field))
        numbers.push_back(*number);
    break;
  }
  return numbers;
}

} // namespace jaot
