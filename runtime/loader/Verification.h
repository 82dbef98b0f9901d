// The verifier and the format checks, as the VM runs them.
#pragma once

#include "runtime/loader/Class.h"
#include "runtime/support/FunctionRef.h"

namespace jaot {

/// Throws VerifyError, or what loading a class that the verifier asks about throws. The JDK's classes, those
/// that it generates in the bootstrap loader and those that the VM generates are trusted.
void verify(Class &klass);

/// Turns the action's ClassFormatFailure into the Java error that it names.
void raisingFormatFailures(FunctionRef<void()> action);

} // namespace jaot
