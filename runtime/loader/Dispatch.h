// Building vtables and interface tables, by the rules of overriding and selection (JVMS 5.4.5, 5.4.6).
#pragma once

#include "runtime/classfile/ClassFile.h"
#include "runtime/loader/Class.h"

namespace jaot {

/// Which slots a class's methods take. This comes before the class is allocated, since its vtable follows it.
struct VtablePlan {
  struct Override {
    uint32_t method; // Its index in the class file.
    Method *overridden;
  };

  uint32_t size = 0;
  std::vector<uint32_t> dispatchIndexes; // Of each method.
  std::vector<Override> overrides;
};

VtablePlan planVtable(const ClassFile &file, std::string_view name, const Loader &loader, const Class *super);
void buildVtable(Class &klass, const VtablePlan &plan);
/// The class has its vtable.
void buildInterfaceTable(Class &klass);
/// An array has Object's methods, and the interfaces of any other array, if there is one yet.
void buildArrayDispatch(Class &array, const Class *otherArray);

/// All superinterfaces, direct or not, with their entries in the class's table.
void forEachInterface(const Class &klass, FunctionRef<void(const InterfaceEntry &)> visit);
/// The maximally specific superinterface methods (JVMS 5.4.3.3), in the order of the class's declarations.
std::vector<Method *> maximallySpecificMethods(const Class &klass, std::string_view name,
                                               std::string_view descriptor);
/// The one among them that is not abstract; null if there is none, or more than one.
Method *soleDefaultAmong(const std::vector<Method *> &methods);
/// The first two steps of selection: what the class or a superclass declares. It may be abstract.
Method *findOverrider(const Class &receiver, Method &resolved);
/// Selection with no help from the tables. Null where it fails.
Method *selectBySearch(const Class &receiver, Method &resolved);
/// Throws IncompatibleClassChangeError if the class inherits several defaults for this method.
void checkNoConflictingDefaults(const Class &klass, const Method &method);

} // namespace jaot
