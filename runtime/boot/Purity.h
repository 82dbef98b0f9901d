// Keeps the build machine out of the snapshot.
//
// Java can learn about the machine only through native methods, system properties and late fields. At build
// time each of the three is checked against a list, and anything unlisted is impure: it ends a trial
// (PureInitializers.cpp), and otherwise the build.
#pragma once

#include "runtime/loader/Class.h"

namespace jaot {

/// Sets Field::isLate on those of LateFields.def.
void markLateFields();

// These do nothing at run time.
/// Before a native method of the JDK is bound.
void checkNativeIsPure(const Method &method);
/// Before the interpreter first reads a static field.
void checkFieldIsNotLate(const Field &field);

[[noreturn]] void reportImpurity(std::string_view what);
/// From now on, an impurity calls this instead of failing the build. It must not return.
void setImpurityHandler(void (*handler)(std::string_view what));

} // namespace jaot
