// How HotSpot's error messages name loaders, modules and members.
#pragma once

#include "runtime/loader/Class.h"

namespace jaot {

/// "java/lang/String" gives "java.lang.String".
std::string withDots(std::string_view internalName);
/// The reverse.
std::string withSlashes(std::string_view binaryName);

/// "'app'", or "Plugin @1b6d3586".
std::string describeLoader(const Loader &loader);
/// "module java.base", or "unnamed module @0x1b6d3586".
std::string describeModule(const Module &module);
/// "java.lang.String is in module java.base of loader 'bootstrap'".
std::string describeOrigin(const Class &klass, bool withParentLoader = false);
/// "A and B are in unnamed module of loader 'app'", or the two origins with "; " between them.
std::string describeOrigins(const Class &first, const Class &second, bool withParentLoader = false);
/// "class", "abstract class" or "interface".
std::string_view describeKind(const Class &klass);
/// "int java.lang.String.indexOf(int, int)"; with no holder, "int indexOf(int, int)".
std::string describeMethod(const Class *holder, std::string_view name, std::string_view descriptor);

} // namespace jaot
