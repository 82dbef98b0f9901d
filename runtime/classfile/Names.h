// The grammar of names and descriptors (JVMS 4.2, 4.3, 4.4.7), for text that is not yet trusted.
#pragma once

#include <cstdint>
#include <string_view>

namespace jaot {

constexpr unsigned maxArrayDimensions = 255;

/// Class files before version 48 may spell a character with more bytes than it needs.
bool isModifiedUtf8(std::string_view text, bool allowOverlong);
bool isFieldName(std::string_view text);
bool isMethodName(std::string_view text);
/// In internal form, and no array.
bool isClassName(std::string_view text);
bool isClassOrArrayName(std::string_view text);
bool isFieldDescriptor(std::string_view text);
bool isMethodDescriptor(std::string_view text);

} // namespace jaot
