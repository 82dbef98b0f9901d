// Loader constraints (JVMS 5.3.4): two loaders whose classes link to each other must agree on the classes
// that they name in doing so.
#pragma once

#include "runtime/loader/Class.h"

#include <optional>

namespace jaot {

/// False if the loaders cannot disagree, as with any two that are built in.
bool needsConstraints(const Loader &first, const Loader &second);
/// Imposes a constraint for each class in a field or method descriptor. Returns the name of the first whose
/// constraint is violated.
std::optional<std::string_view> imposeConstraints(std::string_view descriptor, Loader &first, Loader &second);

/// With loaderMutex held, as a loader is about to get a class. Returns the class that it is bound to get.
const Class *applyConstraints(Loader &loader, Class &klass);
[[noreturn]] void raiseConstraintViolation(const Loader &loader, const Class &wanted, const Class &required);

/// With the world stopped, before dead classes and loaders are freed.
void dropDeadConstraints();

} // namespace jaot
