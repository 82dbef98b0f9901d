// Does ahead what method handles, reflection, proxies and the like would do on first use, so that the classes
// they generate are compiled and the objects they cache are constants. None of it changes what a program
// does: what is guessed wrong is never used, and what is missed happens at run time.
#pragma once

#include "runtime/classfile/ClassFile.h"
#include "runtime/classfile/Opcodes.h"
#include "runtime/loader/Class.h"
#include "runtime/support/FunctionRef.h"

namespace jaot {

/// Takes the planned classes, and comes before the generated ones are planned.
void prepareDynamicCalls(std::span<Class *const> classes);

// Its parts, which take the program's own classes.
void prepareFacilities(std::span<Class *const> classes);
void rehearseHandles(std::span<Class *const> classes);
/// Returns the new classes.
std::vector<Class *> prepareProxies(std::span<Class *const> classes);

/// Whether the constant pool has a reference to such a method.
bool mentionsMethod(const Class &klass,
                    FunctionRef<bool(std::string_view owner, const MemberRef &)> isWanted);
void forEachMentionedMethod(const Class &klass,
                            FunctionRef<void(std::string_view owner, const MemberRef &)> visit);
/// Null unless it is an ldc of a class that is loaded.
Class *classLiteralOf(Class &holder, const Instruction &instruction);
/// Null unless the field is static and final, and holds an object by now.
Object *constantValueOf(const Field &field);
/// Runs those of the steps that are pure and run no initializer of the program's.
void runUnnoticed(size_t count, FunctionRef<void(size_t)> step);

} // namespace jaot
