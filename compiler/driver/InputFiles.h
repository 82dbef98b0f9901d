// The files that a build read, and the three things that are done with that list.
#pragma once

#include "compiler/driver/Application.h"

namespace jaot {

/// Fails, before any long work, if the output cannot be written or would replace one of them.
void checkOutput(const Invocation &invocation, const ClassPath &classPath);

/// -MF: a rule for make or ninja.
void writeDepfile(const Invocation &invocation, const ClassPath &classPath);

/// --reproduce: a tar file with one folder, in which `jaot @arguments` does the same build.
void writeReproducer(const Invocation &invocation, const Application &application);

} // namespace jaot
