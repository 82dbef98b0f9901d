// A range of the snapshot's addresses.
#pragma once

#include <cstdint>
#include <span>

namespace jaot {

struct Stretch {
  uintptr_t start;
  uintptr_t end;

  size_t size() const { return end - start; }
  std::span<const uint8_t> bytes() const { return {reinterpret_cast<const uint8_t *>(start), size()}; }
  auto operator<=>(const Stretch &) const = default;
};

} // namespace jaot
