// Between the VM's members and the Field, Method and Constructor objects of java.lang.reflect.
#pragma once

#include "runtime/classfile/ClassFile.h"
#include "runtime/loader/Class.h"

namespace jaot {

/// These load the classes that the member's descriptor and `throws` clause name.
Object *reflectField(Field &field);
/// A Constructor for <init>, and otherwise a Method.
Object *reflectMethod(Method &method);
/// A jdk.internal.reflect.ConstantPool.
Object *reflectConstantPool(Class &klass);

Field &fieldOf(Object &reflectedField);
/// Takes a Method or a Constructor.
Method &methodOf(Object &executable);

/// Whether the field is final and not even reflection may set it: it is static, or in a record or hidden
/// class.
bool isTrustedFinal(const Field &field);

} // namespace jaot
