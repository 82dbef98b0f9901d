// Which of the snapshot's values the compiler may rely on.
#pragma once

#include "runtime/loader/Class.h"

#include <llvm/ADT/SmallVector.h>

namespace jaot {

/// An instance field that keeps what its constructor gave it: reflection cannot set it, or only the JDK can
/// reach it.
bool isImmutableField(const Field &field);

/// The same, for an object whose constructor has been seen to run.
bool keepsConstructorsValue(const Field &field);

/// Inherited ones too.
llvm::SmallVector<Field *> instanceFieldsOf(const Class &type);

/// Whether this field of a snapshot object (for a static field, of its base) has its last value already.
bool isConstantField(const Field &field, Object &base);

/// Whether a @Stable field or element has been set.
bool hasStableValue(const void *address, Type type);

// For the compiler's threads. The JDK pack has loaded these, or it is fatal.
Class &jdkClass(std::string_view name);
Field &jdkField(std::string_view className, std::string_view name);

/// Whether a thread that runs this method has passed the check that the class is initialized.
bool impliesInitialization(const Method &running, const Class &klass);

} // namespace jaot
