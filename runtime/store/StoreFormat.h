// The layout of a store: a header, three tables sorted by name, and the bytes that they point at. It is used
// in place, so opening one costs nothing. The JDK pack's store and an executable's have the same form.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>

namespace jaot {

/// From the start of the store.
struct StoreRange {
  uint32_t offset = 0;
  uint32_t size = 0;
};

enum class Packing : uint16_t {
  None,
  Deflate, // A jar's entry, read where it lies in the embedded jar.
  Zstd,    // One frame, against the store's dictionary; for a class, after a SplitClassHeader. Or
           // a BundledClass.
};

/// Says that the frame holds the form of ClassStreams.h. No zstd frame starts with this byte.
struct [[gnu::packed]] SplitClassHeader {
  uint8_t mark = 0xCA;
  uint32_t size; // Of the class file.
};

/// Stands in for a frame.
struct [[gnu::packed]] BundledClass {
  uint8_t mark = 0xCB;
  uint32_t size; // Of the class file.
  uint16_t bundle;
  uint16_t index;
};

/// Empty unless the bytes start with a header of this kind.
template <class Header>
std::optional<Header> markedAs(std::span<const uint8_t> packed) {
  Header header{};
  if (packed.size() < sizeof(header) || packed[0] != header.mark)
    return std::nullopt;
  std::memcpy(&header, packed.data(), sizeof(header));
  return header;
}

/// Many classes of the JDK, whose streams are merged and then compressed together.
struct Bundle {
  StoreRange frame;
  uint32_t classCount;
};

struct StoreEntry {
  StoreRange name;
  StoreRange data;
  uint32_t size; // Unpacked.
  Packing packing;
  uint16_t origin; // Of a program's class: its place on the class path.
};

struct StoreHeader {
  StoreRange dictionary;
  StoreRange jdkImage;       // A jimage whose compressed entries have Packing::Zstd.
  StoreRange files;          // By absolute path. An empty folder is a name that ends in a slash.
  StoreRange programClasses; // By internal name.
  StoreRange jdkPackages;    // By internal name; the data is the module's name.
  StoreRange bundles;
};

class StoreView {
public:
  explicit StoreView(const uint8_t *start) : start(start) {}

  const StoreHeader &header() const { return *reinterpret_cast<const StoreHeader *>(start); }
  std::span<const uint8_t> bytes(StoreRange range) const { return {start + range.offset, range.size}; }
  std::string_view text(StoreRange range) const {
    return {reinterpret_cast<const char *>(start + range.offset), range.size};
  }
  template <class Entry = StoreEntry>
  std::span<const Entry> table(StoreRange range) const {
    return {reinterpret_cast<const Entry *>(start + range.offset), range.size / sizeof(Entry)};
  }

private:
  const uint8_t *start;
};

/// The store that Store.h reads.
StoreView currentStore();

/// Empty unless the bytes have Packing::Zstd.
std::optional<size_t> unpackedSizeOf(std::span<const uint8_t> packed);
/// False unless the bytes unpack to exactly the size of the target.
[[nodiscard]] bool unpack(Packing packing, std::span<const uint8_t> packed, std::span<uint8_t> target);

} // namespace jaot
