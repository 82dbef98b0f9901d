// Access control (JVMS 5.4.4), nests and sealed classes.
#pragma once

#include "runtime/loader/Class.h"

#include <vector>

namespace jaot {

/// Of the same run-time package (JVMS 5.3). An array counts as its element class.
bool inSamePackage(const Class &first, const Class &second);

/// With the readability and exports of modules.
bool canAccessClass(const Class &from, const Class &target);
/// Why canAccessClass is false, if the reason is a module boundary; else empty.
std::string explainModuleBoundary(const Class &from, const Class &target);
/// Throws IllegalAccessError.
void checkClassAccess(const Class &from, const Class &target);

/// Throws IncompatibleClassChangeError unless the sealed class permits this direct subclass.
void checkPermittedSubclass(const Class &subclass, const Class &sealed);

/// `referenced` is the class that the reference names, and `holder` declares the member. May load nest hosts.
bool canAccessMember(Class &from, const Class &referenced, Class &holder, uint16_t memberAccess);
/// The same, but false wherever that would load a class. Any thread may call it.
bool peekCanAccessMember(Class &from, const Class &referenced, Class &holder, uint16_t memberAccess);

/// A class whose claim to a nest does not hold is its own host. Throws only VirtualMachineError.
Class &nestHostOf(Class &klass);
/// Why that claim does not hold; empty if it does, or there is none.
std::string explainBrokenNest(Class &klass);
bool areNestmates(Class &first, Class &second);
/// The host and then each member that loads and agrees, as Class.getNestMembers has them.
std::vector<Class *> nestMembersOf(Class &klass);
/// Those of a sealed class that load, as Class.getPermittedSubclasses has them.
std::vector<Class *> permittedSubclassesOf(Class &klass);

} // namespace jaot
