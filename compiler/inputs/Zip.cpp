// Offsets and signatures are those of PKWARE's APPNOTE, section 4.3.
#include "compiler/inputs/Zip.h"

#include "compiler/support/Bytes.h"
#include "compiler/support/Failure.h"

#include <cstring>

namespace jaot {
namespace {

constexpr uint32_t localSignature = 0x04034B50;
constexpr uint32_t centralSignature = 0x02014B50;
constexpr uint32_t endSignature = 0x06054B50;
constexpr uint32_t end64Signature = 0x06064B50;
constexpr uint32_t locator64Signature = 0x07064B50;

constexpr uint64_t localSize = 30;
constexpr uint64_t centralSize = 46;
constexpr uint64_t endSize = 22;
constexpr uint64_t end64Size = 56;
constexpr uint64_t locator64Size = 20;

constexpr uint16_t zip64ExtraId = 1;
constexpr uint16_t encryptedFlag = 1;
constexpr uint16_t storedMethod = 0;
constexpr uint16_t deflatedMethod = 8;

class ZipReader {
public:
  ZipReader(std::span<const uint8_t> zip, std::string_view name) : zip(zip), name(name) {}

  std::vector<Member> members() {
    findDirectory();
    std::vector<Member> all;
    for (uint64_t at = directoryStart; at < directoryEnd;)
      all.push_back(member(at));
    return all;
  }

private:
  [[noreturn]] void refuse(std::string_view reason) const { fail(name, ": not a valid jar: ", reason); }

  std::span<const uint8_t> slice(uint64_t offset, uint64_t size) const {
    if (offset > zip.size() || size > zip.size() - offset)
      refuse("an entry lies outside the file");
    return zip.subspan(offset, size);
  }

  template <class T>
  T read(uint64_t offset) const {
    T value;
    std::memcpy(&value, slice(offset, sizeof(T)).data(), sizeof(T));
    return value;
  }

  bool hasSignature(uint64_t offset, uint32_t signature) const {
    return offset < zip.size() - sizeof(signature) && read<uint32_t>(offset) == signature;
  }

  /// The archive's comment may hold what looks like an end record, so the directory must be where it says.
  bool acceptEndRecord(uint64_t end) {
    uint64_t size = read<uint32_t>(end + 12);
    uint64_t offset = read<uint32_t>(end + 16);
    if (hasSignature(end - locator64Size, locator64Signature) &&
        hasSignature(end - locator64Size - end64Size, end64Signature)) {
      end -= locator64Size + end64Size;
      size = read<uint64_t>(end + 40);
      offset = read<uint64_t>(end + 48);
    }
    if (size > end || offset > end - size || (size > 0 && !hasSignature(end - size, centralSignature)))
      return false;
    directoryStart = end - size;
    directoryEnd = end;
    prefixSize = directoryStart - offset;
    return true;
  }

  void findDirectory() {
    for (uint64_t back = endSize; back <= zip.size() && back <= endSize + UINT16_MAX; ++back)
      if (hasSignature(zip.size() - back, endSignature) && acceptEndRecord(zip.size() - back))
        return;
    refuse("it has no zip directory, so it is truncated or some other kind of file");
  }

  /// A field that is all ones has its value in the zip64 extra block.
  void widen(uint64_t extra, uint64_t extraEnd, std::initializer_list<uint64_t *> fields) const {
    while (extra + 4 <= extraEnd && read<uint16_t>(extra) != zip64ExtraId)
      extra += 4 + read<uint16_t>(extra + 2);
    extra += 4;
    for (uint64_t *field : fields)
      if (*field == UINT32_MAX && extra + 8 <= extraEnd) {
        *field = read<uint64_t>(extra);
        extra += 8;
      }
  }

  /// Reads the directory's record at `at`, and moves on past it.
  Member member(uint64_t &at) const {
    if (!hasSignature(at, centralSignature))
      refuse("its directory is damaged");
    std::string path(asText(slice(at + centralSize, read<uint16_t>(at + 28))));
    auto method = read<uint16_t>(at + 10);
    if (read<uint16_t>(at + 8) & encryptedFlag)
      refuse(concat(path, " is encrypted"));
    if (method != storedMethod && method != deflatedMethod)
      refuse(concat(path, " uses compression method ", method, ", which Java does not read"));

    uint64_t packedSize = read<uint32_t>(at + 20);
    uint64_t size = read<uint32_t>(at + 24);
    uint64_t local = read<uint32_t>(at + 42);
    uint64_t extra = at + centralSize + path.size();
    uint64_t extraEnd = extra + read<uint16_t>(at + 30);
    widen(extra, extraEnd, {&size, &packedSize, &local});
    at = extraEnd + read<uint16_t>(at + 32);

    local += prefixSize;
    if (!hasSignature(local, localSignature))
      refuse(concat("the header of ", path, " is damaged"));
    uint64_t data = local + localSize + read<uint16_t>(local + 26) + read<uint16_t>(local + 28);
    return {path, slice(data, packedSize), size, method == deflatedMethod ? Packing::Deflate : Packing::None};
  }

  std::span<const uint8_t> zip;
  std::string_view name;
  uint64_t directoryStart = 0;
  uint64_t directoryEnd = 0;
  uint64_t prefixSize = 0;
};

} // namespace

std::vector<Member> readZipDirectory(std::span<const uint8_t> zip, std::string_view name) {
  return ZipReader(zip, name).members();
}

} // namespace jaot
