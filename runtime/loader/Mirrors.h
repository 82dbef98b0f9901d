// The java.lang.Class object of each class.
#pragma once

#include "runtime/loader/Class.h"

namespace jaot {

Class &classOf(Mirror &mirror);

/// Makes the mirror, and the static fields with their ConstantValue attributes applied. If the class can
/// unload, only the caller's pointer keeps the mirror alive.
Mirror &createMirror(Class &klass, Object *protectionDomain = nullptr, Object *classData = nullptr);
/// For the classes that were loaded before their module had an object.
void updateModuleOfMirror(Class &klass);

/// Keeps a class from unloading for as long as another class lives.
void keepAlive(const Class &kept, const Class &keeper);
/// Keeps a mirror or a module alive for as long as a loader lives.
void keepAlive(Object &kept, const Loader &keeper);

} // namespace jaot
