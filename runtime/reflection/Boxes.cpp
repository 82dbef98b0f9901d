#include "runtime/reflection/Boxes.h"

#include "runtime/interpreter/Calls.h"
#include "runtime/support/Fatal.h"

#include <utility>

namespace jaot {
namespace {

struct Wrapper {
  constexpr Wrapper(Type type, const char *name) : type(type), name(name), value(name, "value") {}

  Class &klass() const { return *value.field().holder; }

  Type type;
  std::string_view name;
  KnownFieldBase value;
};

constinit Wrapper wrappers[] = {
    {Type::Int, "java/lang/Integer"},     {Type::Long, "java/lang/Long"},
    {Type::Boolean, "java/lang/Boolean"}, {Type::Double, "java/lang/Double"},
    {Type::Char, "java/lang/Character"},  {Type::Float, "java/lang/Float"},
    {Type::Byte, "java/lang/Byte"},       {Type::Short, "java/lang/Short"},
};

const Wrapper &wrapperOf(Type primitive) {
  for (const Wrapper &wrapper : wrappers)
    if (wrapper.type == primitive)
      return wrapper;
  fatal("only a primitive value has a box");
}

} // namespace

std::string_view wrapperNameOf(Type primitive) {
  return primitive == Type::Void ? "java/lang/Void" : wrapperOf(primitive).name;
}

Type typeWrappedBy(std::string_view className) {
  for (const Wrapper &wrapper : wrappers)
    if (wrapper.name == className)
      return wrapper.type;
  return Type::Reference;
}

Object *newBox(Type primitive, Value value) {
  const Wrapper &wrapper = wrapperOf(primitive);
  initializeClass(wrapper.klass());
  Object *object = allocateInstance(wrapper.klass());
  storeValue(*object, wrapper.value.field().offset, primitive, value);
  return object;
}

std::optional<Value> unbox(Object &object, Type wanted) {
  for (const Wrapper &wrapper : wrappers) {
    if (object.klass != &wrapper.klass())
      continue;
    Value value = loadValue(object, wrapper.value.field().offset, wrapper.type);
    if (wrapper.type == wanted) [[likely]]
      return value;
    if (widens(wrapper.type, wanted))
      return widen(value, wrapper.type, wanted);
  }
  return std::nullopt;
}

bool widens(Type from, Type to) {
  if (from == to)
    return true;
  // Each widens to all that follow it. A char ranks with a short, but nothing widens to it.
  constexpr std::string_view ranks = "BSIJFD";
  size_t fromRank = ranks.find(from == Type::Char ? 'S' : static_cast<char>(from));
  size_t toRank = ranks.find(static_cast<char>(to));
  return toRank != std::string_view::npos && fromRank < toRank;
}

Value widen(Value value, Type from, Type to) {
  if (from == to)
    return value;
  if (from == Type::Float)
    return {.d = value.f};
  jlong number = from == Type::Long ? value.j : value.i;
  if (to == Type::Float)
    return {.f = static_cast<jfloat>(number)};
  if (to == Type::Double)
    return {.d = static_cast<jdouble>(number)};
  return {.j = number};
}

Value loadValue(Object &holder, size_t offset, Type type) {
  switch (type) {
  case Type::Boolean: return toValue(holder.load<jboolean>(offset));
  case Type::Byte: return toValue(holder.load<jbyte>(offset));
  case Type::Char: return toValue(holder.load<jchar>(offset));
  case Type::Short: return toValue(holder.load<jshort>(offset));
  case Type::Int:
  case Type::Float: return toValue(holder.load<jint>(offset));
  case Type::Long:
  case Type::Double: return toValue(holder.load<jlong>(offset));
  case Type::Reference: return toValue(holder.load<Object *>(offset));
  case Type::Void: break;
  }
  std::unreachable();
}

void storeValue(Object &holder, size_t offset, Type type, Value value) {
  switch (type) {
  case Type::Boolean: return holder.store(offset, static_cast<jboolean>(value.i & 1));
  case Type::Byte: return holder.store(offset, static_cast<jbyte>(value.i));
  case Type::Char:
  case Type::Short: return holder.store(offset, static_cast<jshort>(value.i));
  case Type::Int:
  case Type::Float: return holder.store(offset, value.i);
  case Type::Long:
  case Type::Double: return holder.store(offset, value.j);
  case Type::Reference: return holder.store(offset, value.l);
  case Type::Void: break;
  }
}

} // namespace jaot
