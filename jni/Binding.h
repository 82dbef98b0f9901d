// Finds the C function of a native method ("Resolving Native Method Names" in the JNI specification).
#pragma once

#include "runtime/loader/Class.h"

namespace jaot::jni {

/// Sets Method::nativeCode, and returns it. Throws UnsatisfiedLinkError.
void *bindNativeMethod(Method &method);

} // namespace jaot::jni
