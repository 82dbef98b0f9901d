#include "runtime/natives/io/PlatformStrings.h"

#include "runtime/heap/Strings.h"
#include "runtime/natives/io/SystemCalls.h"

#include <algorithm>

namespace jaot {
namespace {

constinit KnownClass stringClass{"java/lang/String"};
constinit KnownMethod encode{"jdk/internal/misc/Machine", "encode"};
constinit KnownMethod decode{"jdk/internal/misc/Machine", "decode"};

// Every encoding of a Linux locale agrees with ASCII.
bool isAscii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return static_cast<uint8_t>(byte) < 0x80; });
}

} // namespace

String *newPlatformString(std::string_view bytes) {
  return isAscii(bytes) ? newString(bytes) : callStatic<String *>(decode, newByteArray(bytes));
}

ObjectArray *newPlatformStrings(std::span<const std::string> texts) {
  ObjectArray *array = allocateObjectArray(stringClass.get(), static_cast<jint>(texts.size()));
  for (jint index = 0; index < array->length; ++index)
    array->set(index, newPlatformString(texts[index]));
  return array;
}

std::string toPlatformString(String *string) {
  std::string text = toModifiedUtf8(nonNull(string));
  if (isAscii(text))
    return text;
  return std::string(bytesOf(*callStatic<ByteArray *>(encode, string)));
}

} // namespace jaot
