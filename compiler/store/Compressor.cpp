#include "compiler/store/Compressor.h"

#include "compiler/support/Bytes.h"
#include "compiler/support/Failure.h"
#include "runtime/store/ClassStreams.h"
#include "runtime/store/StoreFormat.h"

#define ZDICT_STATIC_LINKING_ONLY
#define ZSTD_STATIC_LINKING_ONLY

#include <zdict.h>
#include <zstd.h>

namespace jaot {
namespace {

ZSTD_CDict *digest(std::span<const uint8_t> dictionary, int level) {
  // zstd 1.5.4 crashes if it cannot get this much, where this throws.
  ::operator delete(::operator new(ZSTD_estimateCDictSize(dictionary.size(), level)));
  return ZSTD_createCDict(dictionary.data(), dictionary.size(), level);
}

} // namespace

std::string trainDictionary(const std::vector<std::span<const uint8_t>> &samples) {
  constexpr size_t dictionarySize = size_t{384} * 1024;
  constexpr size_t longestSample = size_t{16} * 1024; // What classes share is in their constant pools.

  std::string joined;
  std::vector<size_t> sizes;
  for (std::span<const uint8_t> sample : samples) {
    std::string streams = splitClassFile(sample);
    std::string_view text = streams.empty() ? asText(sample) : streams;
    joined += text.substr(0, sizes.emplace_back(std::min(text.size(), longestSample)));
  }

  std::string dictionary(dictionarySize, '\0');
  size_t size =
      ZDICT_trainFromBuffer_fastCover(dictionary.data(), dictionary.size(), joined.data(), sizes.data(),
                                      sizes.size(), {.k = 400, .d = 8, .f = 22, .accel = 2});
  if (ZDICT_isError(size))
    fail("cannot train a compression dictionary: ", ZDICT_getErrorName(size));
  dictionary.resize(size);
  return dictionary;
}

Compressor::Compressor(std::span<const uint8_t> dictionary, int level)
    : digested(digest(dictionary, level), ZSTD_freeCDict) {}

std::string Compressor::compress(std::span<const uint8_t> bytes) const {
  thread_local std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx *)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_reset(context.get(), ZSTD_reset_session_only);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_dictIDFlag, 0);
  ZSTD_CCtx_refCDict(context.get(), digested.get());

  std::string streams = splitClassFile(bytes);
  std::string_view source = streams.empty() ? asText(bytes) : streams;
  std::string frame(ZSTD_compressBound(source.size()), '\0');
  size_t size = ZSTD_compress2(context.get(), frame.data(), frame.size(), source.data(), source.size());
  if (ZSTD_isError(size))
    fail("cannot compress a file: ", ZSTD_getErrorName(size));
  SplitClassHeader header{.size = static_cast<uint32_t>(bytes.size())};
  return concat(streams.empty() ? "" : asText(bytesOf(header)), std::string_view(frame).substr(0, size));
}

} // namespace jaot
