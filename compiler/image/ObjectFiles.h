// Reading object files and archives with LLVM. A failure names the file.
#pragma once

#include "compiler/support/Failure.h"

#include <llvm/Object/Archive.h>

namespace jaot {

template <class T>
T orFail(llvm::Expected<T> result, std::string_view path) {
  if (!result)
    fail(path, ": ", llvm::toString(result.takeError()));
  return std::move(*result);
}

/// The buffer's identifier is the archive's path.
inline void forEachMember(llvm::MemoryBufferRef contents,
                          llvm::function_ref<void(llvm::MemoryBufferRef)> visit) {
  std::string_view path = contents.getBufferIdentifier();
  auto archive = orFail(llvm::object::Archive::create(contents), path);
  llvm::Error error = llvm::Error::success();
  std::vector<llvm::object::Archive::Child> members;
  for (const auto &member : archive->children(error))
    members.push_back(member);
  if (error)
    fail(path, ": ", llvm::toString(std::move(error)));
  for (const auto &member : members)
    visit(orFail(member.getMemoryBufferRef(), path));
}

} // namespace jaot
