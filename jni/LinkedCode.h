// The native code that `jaot --link` put into the executable. The compiler writes these tables as the symbol
// jaotLinkedCode, which an executable with no such code lacks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace jaot::jni {

/// A Java_*, JNI_OnLoad_name or JNI_OnUnload_name function.
struct LinkedSymbol {
  const char *name;
  void *address;
};

struct LinkedLibrary {
  const char *name;     // As System.loadLibrary takes it.
  const uint8_t *image; // A shared library's file; null if the code is part of the executable's own.
  size_t imageSize;
};

struct LinkedCode {
  const LinkedSymbol *symbols;
  size_t symbolCount;
  const LinkedLibrary *libraries; // In the order of the command line.
  size_t libraryCount;
};

void *findLinkedSymbol(std::string_view name);

} // namespace jaot::jni
