// Resolution of constant-pool references (JVMS 5.4.3), with access checks, and method selection (5.4.6).
#pragma once

#include "runtime/classfile/Opcodes.h"
#include "runtime/loader/Class.h"

namespace jaot {

// Results and failures are remembered with the class file. Nothing here initializes a class.
Class &resolveClass(Class &from, uint16_t index);
/// With the checks of the instruction that uses it: static or not, and who may set a final field.
Field &resolveField(Method &from, uint16_t index, Opcode use);
/// With the checks of the instruction that uses it. For invokespecial, the method that is to run. For a
/// signature-polymorphic call, the native declaration.
Method &resolveMethod(Class &from, uint16_t index, Opcode use);
/// The last steps of resolving a method, for one that was found by name: access and loader constraints.
void checkMethodUse(Class &from, Class &referenced, Method &method);

// For the compiler's threads, which are not attached to the VM: the same answers, or null wherever the
// functions above would load a class or throw.
Class *peekResolvedClass(Class &from, uint16_t index);
Field *peekResolvedField(Method &from, uint16_t index, Opcode use);
Method *peekResolvedMethod(Class &from, uint16_t index, Opcode use);

/// Look-up through supertypes (5.4.3.2 to 5.4.3.4), with no access check.
Field *lookUpField(Class &klass, std::string_view name, std::string_view descriptor);
Method *lookUpMethod(Class &klass, std::string_view name, std::string_view descriptor);

/// What a virtual or interface call of `resolved` runs, or null if it throws. Any thread may call it.
Method *trySelectMethod(Class &receiver, Method &resolved);
/// Throws AbstractMethodError, IllegalAccessError or IncompatibleClassChangeError.
Method &selectMethod(Class &receiver, Method &resolved);
[[noreturn]] void raiseDoesNotImplement(Class &receiver, Class &interface);

} // namespace jaot
