// What Class::parsedFile points at: the class file, and how its references resolved in this process.
#pragma once

#include "runtime/classfile/ClassFile.h"
#include "runtime/loader/Class.h"

#include <forward_list>
#include <optional>

namespace jaot {

/// Enough of a throwable to make it again, without keeping it alive.
struct ErrorSummary {
  std::string className;
  std::optional<std::string> message;
};

struct ResolutionFailure {
  uint16_t index;
  ErrorSummary error;
  std::optional<ErrorSummary> cause;
};

struct LoadedFile : ClassFile {
  explicit LoadedFile(ClassFile &&parsed) : ClassFile(std::move(parsed)), resolved(pool.size()) {}

  /// By index in the pool: a Class, Field or Method.
  std::vector<std::atomic<Compact<void>>> resolved;
  std::forward_list<ResolutionFailure> failures; // Under loaderMutex.
};

LoadedFile &loadedFileOf(const Class &klass);
/// Frees what a class holds outside metadata. It is made again when needed.
void releaseProcessState(Class &klass);

} // namespace jaot
