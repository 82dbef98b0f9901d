// Whether a program can come to have classes that the build has not seen.
#pragma once

#include "runtime/loader/Class.h"

namespace jaot {

/// Whether the class has no way to define a class, or to have one defined: no native method, no call site
/// that is linked at run time, and no use of the JDK outside a list of parts that neither define classes for
/// their callers nor call methods by name. If that holds of all the program's classes, their subtypes are all
/// known. Its call sites have been linked.
bool definesNoClasses(Class &klass);

} // namespace jaot
