// Links an executable with lld, in this process and in memory.
#pragma once

#include "compiler/driver/Pack.h"
#include "compiler/image/ImageObject.h"
#include "compiler/image/NativeCode.h"

#include <span>

namespace jaot {

struct Method;

struct LinkInputs {
  const ImageObject &image;
  std::string packCode; // A path.
  std::string_view codeArchive;
  /// Their code comes first, in this order, so that a short run touches few pages.
  std::span<Method *const> likelyRun;
  NativeCode nativeCode;
  bool isStatic = false;
  bool hasJit = false;
};

/// The executable's bytes.
std::string_view linkExecutable(const Pack &pack, const LinkInputs &inputs);

} // namespace jaot
