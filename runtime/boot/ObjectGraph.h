// Judges the objects that a program's initializer leaves in its static fields.
#pragma once

#include "runtime/loader/Class.h"

#include <optional>

namespace jaot {

/// Whether nothing that this static field leads to can change. True of a primitive.
bool holdsImmutableValue(const Field &field);
bool hasImmutableElements(ObjectArray &array);

/// Snapshot objects are in the file and never die. Says why a program could notice that of this class's.
std::optional<std::string> whyUnfitForSnapshot(Class &klass);

} // namespace jaot
