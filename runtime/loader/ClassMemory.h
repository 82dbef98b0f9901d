// Most of what a class costs lies outside the heap, where the collector does not see it. Without this
// account, a program could pile up dead classes for a long time before its heap called for a full collection.
#pragma once

#include "runtime/loader/Class.h"

namespace jaot {

// For classes that can unload.
void chargeClassMemory(const Class &klass);
/// With the world stopped, as classes are unloaded: the account starts again from those that survive.
void resetClassMemory(const Class *firstSurvivor);

/// Runs a full collection if enough classes were defined since the last one.
void collectIfClassesPileUp();

} // namespace jaot
