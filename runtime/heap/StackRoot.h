#pragma once

#include "runtime/heap/Object.h"

namespace jaot {

/// Keeps an object alive to the end of the scope, where C++ goes on using only what depends on it: the Class
/// of a mirror, or the Loader of a class loader.
class StackRoot {
public:
  explicit StackRoot(const Object *object) : object(object) {}
  ~StackRoot() { asm volatile("" : : "r"(object) : "memory"); }
  StackRoot(const StackRoot &) = delete;
  StackRoot &operator=(const StackRoot &) = delete;

private:
  const Object *object;
};

} // namespace jaot
