#include "compiler/driver/CompileMethods.h"

#include "compiler/driver/Pack.h"
#include "compiler/support/Diagnostics.h"
#include "compiler/support/Files.h"

#include <llvm/Object/ArchiveWriter.h>

namespace jaot {
namespace {

template <class T>
T valueOf(llvm::Expected<T> result) {
  if (!result)
    fail(llvm::toString(result.takeError()));
  return std::move(*result);
}

} // namespace

RecordedProfile readProfiles(std::span<const std::string> paths) {
  RecordedProfile profile;
  for (const std::string &path : paths)
    if (std::optional<std::string> error = parseProfile(asText(mapFile(path)), profile))
      fail(path, ": ", *error);
  return profile;
}

Buffers compileMethods(const Program &program, CompileOptions options) {
  if (program.methods.empty())
    return {};
  options.cacheDirectory = userCacheDirectory();
  options.onProgress = [&](size_t done, size_t total) {
    constexpr size_t width = 30;
    size_t filled = done * width / std::max<size_t>(total, 1);
    showProgress(concat("compiling ", program.methods.size(), " methods [", std::string(filled, '='),
                        std::string(width - filled, ' '), "] ", done, '/', total));
  };
  return valueOf(compileProgram(program, options));
}

std::unique_ptr<llvm::MemoryBuffer> archiveOf(const Buffers &objects) {
  std::vector<llvm::NewArchiveMember> members;
  for (const auto &object : objects)
    members.emplace_back(llvm::MemoryBufferRef(object->getBuffer(), "unit.o"));
  return valueOf(llvm::writeArchiveToBuffer(members, llvm::SymtabWritingMode::NoSymtab,
                                            llvm::object::Archive::K_GNU,
                                            /*Deterministic=*/true, /*Thin=*/false));
}

} // namespace jaot
