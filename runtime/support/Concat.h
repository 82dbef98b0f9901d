// Builds messages without the size and start-up cost of iostreams or std::format.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>

namespace jaot {

template <class... Parts>
std::string concat(const Parts &...parts) {
  std::string text;
  auto append = [&]<class Part>(const Part &part) {
    if constexpr (std::is_same_v<Part, char>)
      text += part;
    else if constexpr (std::is_integral_v<Part>)
      text += std::to_string(part);
    else
      text += std::string_view(part);
  };
  (append(parts), ...);
  return text;
}

} // namespace jaot
