// Reads the big-endian items of a class file or of one of its attributes.
#pragma once

#include "runtime/classfile/ClassFile.h"

namespace jaot {

inline uint16_t readU2(const uint8_t *at) { return static_cast<uint16_t>(at[0] << 8 | at[1]); }
inline uint32_t readU4(const uint8_t *at) { return uint32_t{readU2(at)} << 16 | readU2(at + 2); }

/// Reading past the end throws ClassFormatFailure. That cannot happen in an attribute whose structure
/// parseClassFile checks, which is each one of JVMS 4.7 but for annotations and StackMapTable.
class ByteReader {
public:
  explicit ByteReader(Bytes bytes) : rest(bytes) {}

  uint8_t u1() { return take(1)[0]; }
  uint16_t u2() { return readU2(take(2).data()); }
  uint32_t u4() { return readU4(take(4).data()); }

  Bytes take(size_t count) {
    if (count > rest.size()) [[unlikely]]
      throw ClassFormatFailure{"Truncated class file"};
    Bytes taken = rest.first(count);
    rest = rest.subspan(count);
    return taken;
  }

  /// A count and then that many items, all of two bytes.
  std::vector<uint16_t> u2List() {
    std::vector<uint16_t> items(u2());
    for (uint16_t &item : items)
      item = u2();
    return items;
  }

  /// A count and then that many attributes.
  Attributes attributes() {
    Bytes start = rest;
    for (unsigned count = u2(); count > 0; --count) {
      u2();
      take(u4());
    }
    return {start.first(start.size() - rest.size())};
  }

  Bytes remaining() const { return rest; }
  bool atEnd() const { return rest.empty(); }

private:
  Bytes rest;
};

} // namespace jaot
