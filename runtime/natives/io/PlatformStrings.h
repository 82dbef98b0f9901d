// Strings as the operating system has them (file names, user names, host names): bytes in sun.jnu.encoding.
#pragma once

#include "runtime/heap/Object.h"

#include <span>
#include <string>
#include <string_view>

namespace jaot {

// Text that is not ASCII goes through the JDK's charsets, so these may run Java.
String *newPlatformString(std::string_view bytes);
ObjectArray *newPlatformStrings(std::span<const std::string> texts);
/// Throws NullPointerException.
std::string toPlatformString(String *string);

} // namespace jaot
