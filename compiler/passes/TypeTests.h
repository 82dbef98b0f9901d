// Questions about a class, as loads from its metadata. Classes are i32 addresses.
#pragma once

#include "compiler/frontend/Builder.h"

namespace jaot::ir {

Value *isSubtype(Builder &builder, Value *klass, Value *wanted);

/// The entry of a class's interface table that would name the interface; see Class::interfaceEntry.
Value *interfaceEntry(Builder &builder, Value *klass, Class &interface);
Value *namesInterface(Builder &builder, Value *entry, Class &interface);

/// `condition ? known : otherwise()`, with the second part in a block of its own.
Value *shortCircuit(Builder &builder, Value *condition, Value *known, function_ref<Value *()> otherwise,
                    bool isUsual = false);

} // namespace jaot::ir
