// Compresses files one by one, so that each can be unpacked alone. Class files are split into streams first.
// A dictionary trained on the JDK's classes wins back most of what that costs.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

struct ZSTD_CDict_s;

namespace jaot {

std::string trainDictionary(const std::vector<std::span<const uint8_t>> &samples);

class Compressor {
public:
  Compressor(std::span<const uint8_t> dictionary, int level);

  /// Gives Packing::Zstd, even where that saves nothing. Threads may share the compressor.
  std::string compress(std::span<const uint8_t> bytes) const;

private:
  std::unique_ptr<ZSTD_CDict_s, size_t (*)(ZSTD_CDict_s *)> digested;
};

} // namespace jaot
