// What a glance at a method's bytecode tells the planner and the inliner.
#pragma once

#include "runtime/loader/Class.h"

namespace jaot {

struct MethodTraits {
  /// Bytes of bytecode, less the straight runs that end in a throw and so cost the usual path nothing.
  unsigned usualSize = 0;
  bool hasLoop = false;
  bool allocates = false;
  bool dispatches = false;
};

/// The method has bytecode.
MethodTraits traitsOf(const Method &method);

} // namespace jaot
