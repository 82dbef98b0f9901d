#include "runtime/store/Jimage.h"

#include "runtime/support/Concat.h"

namespace jaot {

bool Jimage::recognizes(std::span<const uint8_t> bytes) {
  const auto *header = reinterpret_cast<const JimageHeader *>(bytes.data());
  return bytes.size() >= sizeof(JimageHeader) && header->magic == JimageHeader::expectedMagic &&
         header->version == JimageHeader::expectedVersion;
}

Jimage::Jimage(const uint8_t *start) {
  const auto *header = reinterpret_cast<const JimageHeader *>(start);
  tableLength = header->tableLength;
  redirects = reinterpret_cast<const int32_t *>(header + 1);
  locationOffsets = reinterpret_cast<const uint32_t *>(redirects + tableLength);
  locations = reinterpret_cast<const uint8_t *>(locationOffsets + tableLength);
  strings = reinterpret_cast<const char *>(locations + header->locationsSize);
  contents = reinterpret_cast<const uint8_t *>(strings + header->stringsSize);
}

JimageResource Jimage::resourceAt(uint32_t slot) const {
  using namespace JimageAttribute;
  uint32_t values[Count] = {};
  for (const uint8_t *next = locations + locationOffsets[slot]; *next >> 3 != End;) {
    uint32_t &value = values[(*next >> 3) % Count];
    for (int length = (*next++ & 7) + 1; length > 0; --length)
      value = value << 8 | *next++;
  }
  bool isCompressed = values[CompressedSize] != 0;
  return {.module = strings + values[Module],
          .path = concat(strings + values[Parent], values[Parent] ? "/" : "", strings + values[Base],
                         values[Extension] ? "." : "", strings + values[Extension]),
          .content = {contents + values[Offset], values[isCompressed ? CompressedSize : Size]},
          .size = values[Size],
          .isCompressed = isCompressed};
}

std::optional<JimageResource> Jimage::find(std::string_view module, std::string_view path) const {
  std::string name = concat('/', module, '/', path);
  int32_t redirect = redirects[jimageHash(name) % tableLength];
  if (redirect == 0)
    return std::nullopt;
  JimageResource found = resourceAt(redirect < 0 ? -1 - redirect : jimageHash(name, redirect) % tableLength);
  if (found.module != module || found.path != path)
    return std::nullopt;
  return found;
}

void Jimage::forEachResource(FunctionRef<void(JimageResource &)> visit) const {
  for (uint32_t slot = 0; slot < tableLength; ++slot) {
    JimageResource resource = resourceAt(slot);
    if (!resource.module.empty() && resource.module != "modules" && resource.module != "packages")
      visit(resource);
  }
}

} // namespace jaot
