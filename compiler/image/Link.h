// Links an executable with lld, in this process and in memory.
#pragma once

#include "compiler/driver/Pack.h"
#include "compiler/image/NativeCode.h"

namespace jaot {

struct LinkInputs {
  std::string_view imageObject;
  std::string packCode; // A path.
  std::string_view codeArchive;
  NativeCode nativeCode;
  bool isStatic = false;
};

/// The executable's bytes.
std::string_view linkExecutable(const Pack &pack, const LinkInputs &inputs);

} // namespace jaot
