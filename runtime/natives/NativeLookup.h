// How bindJdkNative finds a method's entry, for callers that have a class file but no loaded class.
#pragma once

#include <string_view>

namespace jaot {

struct NativeMethod;

/// Null if there is none. The shape is as Method::shape.
const NativeMethod *findNativeEntry(std::string_view className, std::string_view name,
                                    std::string_view descriptor, std::string_view shape);

/// Whether a native method of this name does nothing unless it has an entry.
inline bool isEmptyByDefault(std::string_view name) { return name == "registerNatives" || name == "initIDs"; }

} // namespace jaot
