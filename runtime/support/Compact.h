// Four-byte pointers into VM metadata, all of which lies below 4 GB (see heap/Layout.h).
#pragma once

#include <cstdint>

namespace jaot {

template <class T>
class Compact {
public:
  constexpr Compact() = default;
  Compact(T *pointer) : address(static_cast<uint32_t>(reinterpret_cast<uintptr_t>(pointer))) {}

  T *get() const { return reinterpret_cast<T *>(static_cast<uintptr_t>(address)); }
  operator T *() const { return get(); }
  T *operator->() const { return get(); }

private:
  uint32_t address = 0;
};

template <class T>
struct CompactSpan {
  Compact<T> data;
  uint32_t count = 0;

  T *begin() const { return data; }
  T *end() const { return begin() + count; }
  uint32_t size() const { return count; }
  bool empty() const { return count == 0; }
  T &operator[](uint32_t index) const { return begin()[index]; }
};

} // namespace jaot
