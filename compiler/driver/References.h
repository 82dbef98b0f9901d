// What class files mention, judged from their constant pools alone.
#pragma once

#include "compiler/driver/JdkModules.h"
#include "compiler/inputs/ClassPath.h"
#include "runtime/support/FunctionRef.h"

namespace jaot {

/// Visits the internal name of each class, of each type in a descriptor or signature, and of each string that
/// reads like a class's name. Not all of them exist.
void forEachNamedClass(const ClassFile &file, FunctionRef<void(std::string_view)> visit);

struct JdkReferences {
  Names classes; // Those in the JDK's packages.
  /// A class that may ask for another by a computed name, or define new ones. Then `classes` tells little.
  std::string classFinder;
};

JdkReferences findJdkReferences(const ClassPath &classPath);

} // namespace jaot
