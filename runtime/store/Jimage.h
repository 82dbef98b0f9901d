// Reads the format of a JDK's lib/modules. The store keeps the JDK's classes in it too, so that module
// readers, jrt: URLs and the jrt file system work unchanged.
//
// After the header come a perfect hash (redirects, then the offset of each slot's location), the locations,
// their strings, and the contents.
#pragma once

#include "runtime/support/FunctionRef.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace jaot {

struct JimageHeader {
  static constexpr uint32_t expectedMagic = 0xCAFEDADA;
  static constexpr uint32_t expectedVersion = 0x1'0000;

  uint32_t magic = expectedMagic;
  uint32_t version = expectedVersion;
  uint32_t flags = 0;
  uint32_t resourceCount = 0;
  uint32_t tableLength = 0;
  uint32_t locationsSize = 0;
  uint32_t stringsSize = 0;
};

/// A location is a list of these. Each is a byte, its kind times 8 plus its length less 1, and then a
/// big-endian value.
namespace JimageAttribute {
enum : uint8_t { End, Module, Parent, Base, Extension, Offset, CompressedSize, Size, Count };
} // namespace JimageAttribute

constexpr uint32_t jimageHashMultiplier = 0x0100'0193;

constexpr uint32_t jimageHash(std::string_view name, uint32_t seed = jimageHashMultiplier) {
  for (char byte : name)
    seed = (seed * jimageHashMultiplier) ^ static_cast<uint8_t>(byte);
  return seed & INT32_MAX;
}

struct JimageResource {
  std::string_view module;
  std::string path; // Within the module: "java/lang/Object.class".
  std::span<const uint8_t> content;
  uint32_t size; // Unpacked.
  bool isCompressed;
};

class Jimage {
public:
  static bool recognizes(std::span<const uint8_t> bytes);
  explicit Jimage(const uint8_t *start);

  std::optional<JimageResource> find(std::string_view module, std::string_view path) const;
  /// In no useful order, and without the folders that the jrt file system lists.
  void forEachResource(FunctionRef<void(JimageResource &)> visit) const;

private:
  JimageResource resourceAt(uint32_t slot) const;

  uint32_t tableLength;
  const int32_t *redirects;
  const uint32_t *locationOffsets;
  const uint8_t *locations;
  const char *strings;
  const uint8_t *contents;
};

} // namespace jaot
