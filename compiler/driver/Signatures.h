// Has the JDK's own code verify the signed jars of the class path.
#pragma once

#include "compiler/driver/Application.h"
#include "compiler/driver/Pack.h"

namespace jaot {

struct Signature {
  int32_t signers = 0; // Equal for classes with the same certificates, and zero for none.
  std::string failure; // What loading the class throws, if it is not what was signed.
};

/// Only the classes of signed jars are here, by internal name.
using Signatures = std::map<std::string_view, Signature>;

/// Comes before this process has a VM.
Signatures verifySignatures(const Application &application, const Pack &pack);

} // namespace jaot
