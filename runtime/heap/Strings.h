// java.lang.String from and to C++ text. The VM's own text (names, messages) is modified UTF-8, JVMS 4.4.7.
#pragma once

#include "runtime/heap/Object.h"

#include <string>
#include <string_view>

namespace jaot {

/// Takes modified or standard UTF-8.
String *newString(std::string_view utf8);
String *newString(std::u16string_view utf16);

std::string toModifiedUtf8(String &string);
std::string toUtf8(String &string);
std::u16string toUtf16(String &string);

String *intern(String &string);
String *intern(std::string_view modifiedUtf8);
/// The interned string if the snapshot has it. Allocates nothing; any thread may call it, attached or not.
String *findSnapshotString(std::string_view modifiedUtf8);
/// The interned string if there is one. Never a safepoint.
String *findInternedString(std::string_view modifiedUtf8);

} // namespace jaot
