#include "runtime/natives/io/SystemCalls.h"

#include <unistd.h>
#include <vector>

namespace jaot {
namespace {

/// Names and values in turn, as byte arrays.
ObjectArray *environment() {
  std::vector<std::string_view> parts;
  for (char **next = environ; *next; ++next) {
    std::string_view entry = *next;
    if (size_t equals = entry.find('='); equals != std::string_view::npos) {
      parts.push_back(entry.substr(0, equals));
      parts.push_back(entry.substr(equals + 1));
    }
  }
  ObjectArray *array =
      allocateObjectArray(arrayClassOf(primitiveClass(Type::Byte)), static_cast<jint>(parts.size()));
  for (jint index = 0; index < array->length; ++index)
    array->set(index, newByteArray(parts[index]));
  return array;
}

} // namespace

JAOT_NATIVES("java/lang/ProcessEnvironment", native<environment>("environ"));

} // namespace jaot
