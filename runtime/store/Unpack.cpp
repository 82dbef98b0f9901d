#include "runtime/store/StoreFormat.h"

#include "runtime/store/Bundles.h"
#include "runtime/store/ClassStreams.h"

#define ZSTD_STATIC_LINKING_ONLY
#define ZLIB_CONST

#include <algorithm>
#include <atomic>
#include <vector>
#include <zlib.h>
#include <zstd.h>

namespace jaot {
namespace {

bool inflateInto(std::span<const uint8_t> packed, std::span<uint8_t> target) {
  uint8_t nothing = 0; // zlib refuses a null target, even an empty one.
  z_stream stream{.next_in = packed.data(),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = target.empty() ? &nothing : target.data(),
                  .avail_out = static_cast<uInt>(target.size())};
  if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
    return false;
  bool isWhole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  return isWhole;
}

/// Every store of one process descends from the same pack, so the first dictionary serves them all.
const ZSTD_DDict *dictionary() {
  static const ZSTD_DDict *digested = [] {
    std::span<const uint8_t> bytes = currentStore().bytes(currentStore().header().dictionary);
    return ZSTD_createDDict_byReference(bytes.data(), bytes.size());
  }();
  return digested;
}

/// A context is too large to keep for each thread, and too slow to make for each class.
constinit std::atomic<ZSTD_DCtx *> spareContext = nullptr;

bool decompressInto(std::span<const uint8_t> packed, std::span<uint8_t> target) {
  ZSTD_DCtx *context = spareContext.exchange(nullptr);
  if (!context)
    context = ZSTD_createDCtx();
  if (!context)
    return false;
  size_t size = ZSTD_decompress_usingDDict(context, target.data(), target.size(), packed.data(),
                                           packed.size(), dictionary());
  ZSTD_freeDCtx(spareContext.exchange(context));
  return size == target.size();
}

bool joinInto(std::span<const uint8_t> frame, std::span<uint8_t> target) {
  std::vector<uint8_t> streams(unpackedSizeOf(frame).value_or(0));
  return decompressInto(frame, streams) && joinClassFile(streams, target);
}

} // namespace

std::optional<size_t> unpackedSizeOf(std::span<const uint8_t> packed) {
  if (auto header = markedAs<SplitClassHeader>(packed))
    return size_t{header->size};
  if (auto place = markedAs<BundledClass>(packed))
    return size_t{place->size};
  size_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  return size <= INT32_MAX ? std::optional(size) : std::nullopt;
}

bool unpack(Packing packing, std::span<const uint8_t> packed, std::span<uint8_t> target) {
  switch (packing) {
  case Packing::None:
    if (packed.size() != target.size())
      return false;
    std::ranges::copy(packed, target.begin());
    return true;
  case Packing::Deflate: return inflateInto(packed, target);
  case Packing::Zstd:
    if (auto place = markedAs<BundledClass>(packed))
      return unpackBundledClass(*place, target);
    return markedAs<SplitClassHeader>(packed) ? joinInto(packed.subspan(sizeof(SplitClassHeader)), target)
                                              : decompressInto(packed, target);
  }
  return false;
}

} // namespace jaot
