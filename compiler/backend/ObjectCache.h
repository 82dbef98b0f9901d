// Object files, kept on disk under the hash of what they came from. The cache is only ever a short cut: an
// entry that is missing, damaged or cannot be written is made again.
#pragma once

#include "compiler/backend/Compile.h"

#include <optional>

namespace jaot {

class ObjectCache {
public:
  static constexpr size_t hashSize = 16;
  static std::string hashOf(std::string_view bytes);

  explicit ObjectCache(const CompileOptions &options) : options(options) {}

  bool isEnabled() const { return !options.cacheDirectory.empty(); }
  /// Also covers the processor, and the versions of LLVM and of this compiler.
  std::string keyOf(Tier tier, std::string_view input) const;
  std::optional<std::string> read(std::string_view key) const;
  void write(std::string_view key, std::string_view contents) const;
  /// Drops the entries used least recently, to keep within the size limit.
  void prune() const;

private:
  std::string pathOf(std::string_view key) const;

  const CompileOptions &options;
};

} // namespace jaot
