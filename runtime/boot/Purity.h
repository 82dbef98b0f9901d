// Keeps the build machine out of the snapshot.
//
// Java can learn about the machine only through native methods, system properties and late fields. At build
// time each of the three is checked against a list, and anything unlisted is impure: it fails the initializer
// that is on trial (Trials.h), or else the build.
#pragma once

#include "runtime/loader/Class.h"

namespace jaot {

/// Sets Field::isLate on those of LateFields.def.
void markLateFields();

// The VM's calls, which do nothing at run time.
void checkNativeIsPure(const Method &method);
void checkStaticFieldIsPure(const Field &field, bool isStore);
void checkStaticFieldHandleIsPure(const Field &field);
void checkRawAccessIsPure(Object *base);
void checkInitializationIsPure(Class &klass);

/// Throws a Java error during a trial, and is fatal otherwise.
[[noreturn]] void reportImpurity(std::string_view what);

} // namespace jaot
