// Loading, linking and initialization (JVMS 5.3 to 5.5). Failures are raised as the Java errors named there.
//
// A class is laid out, with its dispatch tables, mirror and static fields (ConstantValue ones set), as soon
// as it is loaded. Linking adds verification and loader constraints.
#pragma once

#include "runtime/loader/Class.h"
#include "runtime/support/FunctionRef.h"

namespace jaot {

/// With a snapshot, at build time: lets the classes to come share the text of its names.
void shareSnapshotSymbols();
/// Without a snapshot: loads the primitives, Object, Class, String and what else must exist before Java can
/// run.
void loadCoreClasses();

Loader &bootLoader();
/// Null gives the bootstrap loader.
Loader &loaderOf(Object *classLoader);
Object *classLoaderOf(const Loader &loader);

/// Takes a name in internal form or an array descriptor. Throws NoClassDefFoundError.
Class &loadClass(Loader &initiating, std::string_view name);
/// For Class.forName: as loadClass, but throws ClassNotFoundException, as the loader does. Takes any text.
Class &findClass(Loader &initiating, std::string_view name);
/// Takes a field descriptor, or "V".
Class &loadClassOfDescriptor(Loader &initiating, std::string_view descriptor);
/// What loadClass would give, if that needs no loading; the JDK's own loaders are seen through to their
/// parents. Any thread may call it, attached or not.
Class *peekClass(Loader &initiating, std::string_view name);

Class &primitiveClass(Type type);
Class &arrayClassOf(Class &component);

struct ClassDefinition {
  std::span<const uint8_t> bytes; // Copied, unless inStore.
  std::string_view expectedName;  // Empty if any will do.
  std::string_view source;        // For -verbose:class.
  Object *protectionDomain = nullptr;
  bool inStore = false; // Then findStoredClass gives these bytes again, under the class's name.
  bool isHidden = false;
  bool isStrong = true;           // A hidden class that lives as long as its loader.
  bool isTrusted = false;         // Made by the VM: not verified, and its references pass every access check.
  bool usesVmAnnotations = false; // @Hidden, @Stable and the like count, as they do in the JDK's classes.
  Class *nestHost = nullptr;      // For a hidden class that joins a nest.
  Object *classData = nullptr;
};
Class &defineClass(Loader &loader, const ClassDefinition &definition);

void linkClass(Class &klass);
/// Returns at once if this thread is initializing the class already.
void initializeClassSlowly(Class &klass);
inline void initializeClass(Class &klass) {
  if (!klass.isInitialized()) [[unlikely]]
    initializeClassSlowly(klass);
}

/// In the order of their definition, arrays and primitives included.
void forEachClass(FunctionRef<void(Class &)> visit);

/// Method::code of each method, then the vtable and the interface tables. In the latter two, `method` is null
/// where selection fails. A table that classes share is visited through the highest of them.
void forEachCodeSlot(Class &klass,
                     FunctionRef<void(CodeAddress &slot, Method *method, bool dispatches)> visit);

/// Build time, last of all: clears the pointers into this process that classes and methods hold.
void detachClassesFromProcess();
/// After a full collection, with the world still stopped: frees the classes whose mirrors died.
void unloadDeadClasses();

} // namespace jaot
