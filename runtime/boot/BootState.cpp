#include "runtime/boot/BootState.h"

#include "runtime/heap/Strings.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/threads/Exceptions.h"

#include <cstring>

namespace jaot {
namespace {

constinit KnownField<String *> detailMessage{"java/lang/Throwable", "detailMessage"};
constinit KnownField<Object *> cause{"java/lang/Throwable", "cause"};

/// Runs no Java, which may be too broken to ask.
std::string describeThrowable(Object &throwable) {
  std::string text = throwable.klass->externalName();
  if (String *message = detailMessage.get(throwable))
    text += concat(": ", toUtf8(*message));
  if (Object *inner = cause.get(throwable); inner && inner != &throwable)
    text += concat("; caused by ", describeThrowable(*inner));
  return text;
}

} // namespace

void SavedStrings::assign(std::span<const std::string> strings) {
  std::string joined;
  for (const std::string &string : strings)
    joined += concat(string, '\0');
  bytes = {static_cast<char *>(allocateMetadata(joined.size() + 1)), static_cast<uint32_t>(joined.size())};
  joined.copy(bytes.data, joined.size());
}

std::vector<std::string> SavedStrings::get() const {
  std::vector<std::string> strings;
  for (const char *next = bytes.begin(); next != bytes.end(); next += std::strlen(next) + 1)
    strings.emplace_back(next);
  return strings;
}

BootError tryJava(FunctionRef<void()> action) {
  if (Object *thrown = catchJava(action))
    return describeThrowable(*thrown);
  return std::nullopt;
}

} // namespace jaot
