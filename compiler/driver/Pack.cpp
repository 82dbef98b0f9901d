#include "compiler/driver/Pack.h"

#include "compiler/support/Diagnostics.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace jaot {

const char *const prebuiltCpu = JAOT_CPU;

Pack Pack::find(const char *programName) {
  std::string program = fs::getMainExecutable(programName, reinterpret_cast<void *>(&userCacheDirectory));
  Pack pack{concat(path::parent_path(path::parent_path(program)), "/lib/jaot")};
  if (!fs::exists(pack.snapshot()))
    fail("the JDK pack is missing from ", pack.folder, note,
         "keep bin/ and lib/ together, or run `./dev build`");
  return pack;
}

std::string userCacheDirectory() {
  llvm::SmallString<128> folder;
  if (!path::cache_directory(folder))
    return {};
  path::append(folder, "jaot");
  if (fs::create_directories(folder) || !fs::can_write(folder))
    return {};
  return std::string(folder);
}

} // namespace jaot
