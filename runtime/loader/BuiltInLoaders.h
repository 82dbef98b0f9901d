// The VM does the work of the bootstrap, platform and application loaders itself wherever the store has the
// class. The outcome is that of jdk.internal.loader.BuiltinClassLoader, with no Java run for each class.
//
// They never disagree about a name, so each records only the classes that it defines.
#pragma once

#include "runtime/loader/Class.h"

namespace jaot {

/// Null if the class is neither loaded nor in the store, or is out of this loader's sight.
Class *loadStoredClass(Loader &builtIn, std::string_view name);
/// The same, but null too if it is not loaded yet. Any thread may call it.
Class *peekStoredClass(Loader &builtIn, std::string_view name);
/// For Lookup.defineClass. On `java` a class of the class path that nothing has used yet can still be defined
/// by hand, but here it came loaded. So the first such definition, if it has the same bytes, gives that
/// class.
Class *claimStoredClass(Loader &loader, std::string_view name, std::span<const uint8_t> bytes);
/// What to add to the message about a class that was not found: a remedy if its module was left out, else
/// nothing.
std::string explainAbsence(std::string_view name);
/// With loaderMutex held: the class of this name in any of them.
Class *findAmongBuiltInLoaders(std::string_view name);

} // namespace jaot
