#include "compiler/backend/ObjectCache.h"

#include "compiler/support/Files.h"
#include "runtime/support/Concat.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

namespace jaot::ir {
namespace {

constexpr uint64_t maxCacheBytes = uint64_t{2} << 30;
constexpr size_t checksumSize = 16;

std::string checksumOf(llvm::StringRef bytes) {
  return llvm::toStringRef(llvm::BLAKE3::hash<checksumSize>(llvm::arrayRefFromStringRef(bytes))).str();
}

std::string pathOf(const llvm::Module &module, Tier tier, const CompileOptions &options) {
  std::string input;
  llvm::raw_string_ostream out(input);
  llvm::WriteBitcodeToFile(module, out, true);
  out << JAOT_BACKEND_ID << LLVM_VERSION_STRING << static_cast<int>(tier) << options.cpu;
  // The prefix is the one that LLVM's pruning looks for.
  return concat(options.cacheDirectory, "/llvmcache-", llvm::toHex(checksumOf(input)));
}

} // namespace

std::unique_ptr<llvm::MemoryBuffer>
cachedObject(const llvm::Module &module, Tier tier, const CompileOptions &options,
             llvm::function_ref<std::unique_ptr<llvm::MemoryBuffer>()> compile) {
  if (options.cacheDirectory.empty())
    return compile();
  std::string path = pathOf(module, tier, options);
  if (auto entry = llvm::MemoryBuffer::getFile(path); entry && (*entry)->getBufferSize() > checksumSize) {
    llvm::StringRef object = (*entry)->getBuffer().drop_front(checksumSize);
    if ((*entry)->getBuffer().starts_with(checksumOf(object)))
      return llvm::MemoryBuffer::getMemBufferCopy(object);
  }

  std::unique_ptr<llvm::MemoryBuffer> object = compile();
  if (!llvm::sys::fs::create_directories(options.cacheDirectory)) {
    // Written under another name and renamed, so that builds may share the cache and be killed.
    replaceFile(path, checksumOf(object->getBuffer()) + object->getBuffer().str());
  }
  return object;
}

void pruneObjectCache(const CompileOptions &options) {
  llvm::CachePruningPolicy policy;
  policy.MaxSizeBytes = maxCacheBytes;
  llvm::pruneCache(options.cacheDirectory, policy);
}

} // namespace jaot::ir
