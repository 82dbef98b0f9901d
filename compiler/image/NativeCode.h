// The files of --link: JNI code that goes into the executable, and the tables by which it is found there.
#pragma once

#include <string>
#include <vector>

namespace jaot {

struct NativeCode {
  std::vector<std::string> files; // The objects and archives, for the linker.
  std::string tables;             // Bitcode for those of jni/LinkedCode.h; empty if there is no native code.
};

NativeCode readNativeCode(const std::vector<std::string> &paths, bool isStatic);

} // namespace jaot
