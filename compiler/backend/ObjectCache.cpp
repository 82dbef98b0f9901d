#include "compiler/backend/ObjectCache.h"

#include "compiler/support/Files.h"
#include "runtime/support/Concat.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

namespace jaot {
namespace {

constexpr uint64_t maxCacheBytes = uint64_t{2} << 30;

} // namespace

std::string ObjectCache::hashOf(std::string_view bytes) {
  return llvm::toStringRef(llvm::BLAKE3::hash<hashSize>(llvm::arrayRefFromStringRef(bytes))).str();
}

std::string ObjectCache::keyOf(Tier tier, std::string_view input) const {
  return hashOf(
      concat(hashOf(input), JAOT_BACKEND_ID, LLVM_VERSION_STRING, static_cast<int>(tier), options.cpu));
}

// The prefix is the one that LLVM's pruning looks for.
std::string ObjectCache::pathOf(std::string_view key) const {
  return concat(options.cacheDirectory, "/llvmcache-", llvm::toHex(llvm::StringRef(key)));
}

std::optional<std::string> ObjectCache::read(std::string_view key) const {
  auto entry = llvm::MemoryBuffer::getFile(pathOf(key));
  if (!entry || (*entry)->getBufferSize() < hashSize)
    return std::nullopt;
  llvm::StringRef contents = (*entry)->getBuffer().drop_front(hashSize);
  return (*entry)->getBuffer().starts_with(hashOf(contents)) ? std::optional(contents.str()) : std::nullopt;
}

// Written under another name and renamed, so that builds may share the cache and be killed.
void ObjectCache::write(std::string_view key, std::string_view contents) const {
  if (!llvm::sys::fs::create_directories(options.cacheDirectory))
    std::ignore = replaceFile(pathOf(key), concat(hashOf(contents), contents));
}

void ObjectCache::prune() const {
  llvm::CachePruningPolicy policy;
  policy.MaxSizeBytes = maxCacheBytes;
  llvm::pruneCache(options.cacheDirectory, policy);
}

} // namespace jaot
