// The JNI functions for strings. Whatever they hand out is a copy that ends in a zero.
#include "jni/Entry.h"
#include "runtime/heap/StringText.h"
#include "runtime/heap/Strings.h"

#include <cstdlib>

namespace jaot::jni {
namespace {

StringText regionOf(String &string, jsize start, jsize count) {
  StringText text = StringText::of(string);
  if (start < 0 || count < 0 || static_cast<size_t>(start) + count > text.length())
    raise("java/lang/StringIndexOutOfBoundsException");
  return {
      text.bytes.substr(static_cast<size_t>(start) << text.isWide, static_cast<size_t>(count) << text.isWide),
      text.isWide};
}

void copyUnits(StringText text, jchar *buffer) {
  for (size_t index = 0; index < text.length(); ++index)
    buffer[index] = text[index];
}

template <class Unit>
Unit *allocateCopy(size_t length, jboolean *isCopy) {
  auto *copy = static_cast<Unit *>(std::malloc((length + 1) * sizeof(Unit)));
  if (!copy)
    raise("java/lang/OutOfMemoryError", "C heap space");
  copy[length] = 0;
  if (isCopy)
    *isCopy = JNI_TRUE;
  return copy;
}

const jchar *getChars(String &string, jboolean *isCopy) {
  StringText text = StringText::of(string);
  auto *copy = allocateCopy<jchar>(text.length(), isCopy);
  copyUnits(text, copy);
  return copy;
}

const char *getUtfChars(String &string, jboolean *isCopy) {
  std::string text = toModifiedUtf8(string);
  char *copy = allocateCopy<char>(text.size(), isCopy);
  text.copy(copy, text.size());
  return copy;
}

void release(jobject /*string*/, const void *copy) { std::free(const_cast<void *>(copy)); }

void getRegion(String &string, jsize start, jsize count, jchar *buffer) {
  copyUnits(regionOf(string, start, count), buffer);
}

void getUtfRegion(String &string, jsize start, jsize count, char *buffer) {
  std::string text = regionOf(string, start, count).toModifiedUtf8();
  if (buffer)
    std::copy_n(text.c_str(), text.size() + 1, buffer);
}

jlong utfLength(String &string) { return static_cast<jlong>(toModifiedUtf8(string).size()); }

String *newFromUnits(const jchar *units, jsize count) {
  if (count < 0)
    raise("java/lang/NegativeArraySizeException", count);
  return newString(std::u16string_view(reinterpret_cast<const char16_t *>(units), count));
}

} // namespace

void defineStringFunctions(FunctionTable &table) {
  JAOT_JNI(NewString, Full, newFromUnits);
  JAOT_JNI(NewStringUTF, Full, [](const char *text) { return text ? newString(text) : nullptr; });
  JAOT_JNI(GetStringLength, Full,
           [](String &string) { return static_cast<jsize>(StringText::of(string).length()); });
  JAOT_JNI(GetStringUTFLength, Full, [](String &string) {
    return static_cast<jsize>(std::min<jlong>(utfLength(string), INT32_MAX - 1));
  });
  JAOT_JNI(GetStringUTFLengthAsLong, Full, utfLength);
  JAOT_JNI(GetStringRegion, Full, getRegion);
  JAOT_JNI(GetStringUTFRegion, Full, getUtfRegion);
  JAOT_JNI(GetStringChars, Full, getChars);
  JAOT_JNI(GetStringCritical, Full, getChars);
  JAOT_JNI(GetStringUTFChars, Full, getUtfChars);
  JAOT_JNI(ReleaseStringChars, Pinned, release);
  JAOT_JNI(ReleaseStringCritical, Pinned, release);
  JAOT_JNI(ReleaseStringUTFChars, Pinned, release);
}

} // namespace jaot::jni
