// What class files mention, judged from their constant pools alone.
#pragma once

#include "compiler/driver/JdkModules.h"
#include "compiler/inputs/ClassPath.h"
#include "runtime/support/FunctionRef.h"

namespace jaot {

enum class Mention : uint8_t { AsType, InString };

/// Visits the internal name of each class, of each type in a descriptor or signature, and of each string that
/// reads like a class's name. Not all of them exist.
void forEachNamedClass(const ClassFile &file, FunctionRef<void(std::string_view, Mention)> visit);

struct JdkReferences {
  Names classes; // Those in the JDK's packages.
  /// Without those that only a string names. Libraries name optional parts as large as javac so, and seldom
  /// use them.
  Names linkedClasses;
  /// A class that may ask for another by a computed name, or define new ones. Then `classes` tells little.
  std::string classFinder;
};

JdkReferences findJdkReferences(const ClassPath &classPath);

} // namespace jaot
