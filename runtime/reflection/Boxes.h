// Primitive values in their wrapper objects, in arrays and in fields, and the conversions between them.
#pragma once

#include "runtime/loader/Class.h"

#include <optional>

namespace jaot {

/// "java/lang/Integer" for Type::Int; "java/lang/Void" for Type::Void.
std::string_view wrapperNameOf(Type primitive);
/// The primitive type that the named class wraps, or else Type::Reference.
Type typeWrappedBy(std::string_view className);

/// Always a new object, unlike valueOf.
Object *newBox(Type primitive, Value value);
/// Unboxes and then widens. Empty if the object is no box of a type that widens to the wanted one.
std::optional<Value> unbox(Object &object, Type wanted);

/// Whether the types are the same, or a widening primitive conversion (JLS 5.1.2) leads from one to the
/// other.
bool widens(Type from, Type to);
Value widen(Value value, Type from, Type to);

Value loadValue(Object &holder, size_t offset, Type type);
void storeValue(Object &holder, size_t offset, Type type, Value value);

} // namespace jaot
