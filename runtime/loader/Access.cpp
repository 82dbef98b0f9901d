#include "runtime/loader/Access.h"

#include "runtime/classfile/ByteReader.h"
#include "runtime/loader/Known.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Resolution.h"
#include "runtime/threads/Exceptions.h"

#include <algorithm>

namespace jaot {
namespace {

constinit KnownClass virtualMachineError("java/lang/VirtualMachineError");

/// Null if it does not resolve, for any reason that lies with the classes.
Class *tryResolveClass(Class &from, uint16_t index) {
  Class *resolved = nullptr;
  Object *thrown = catchJava([&] { resolved = &resolveClass(from, index); });
  if (thrown && thrown->klass->isSubtypeOf(virtualMachineError.get()))
    raise(*thrown);
  return resolved;
}

bool lists(const Class &klass, std::string_view attribute, const Class &listed) {
  if (klass.isArray())
    return false;
  const ClassFile &file = klass.file();
  return std::ranges::any_of(file.classList(attribute),
                             [&](uint16_t index) { return listed.name == file.pool.text(index); });
}

/// Null if the host is unknown and may not be loaded.
Class *findNestHost(Class &klass, bool mayLoad) {
  if (klass.isArray() || klass.isPrimitive())
    return &klass;
  std::atomic_ref slot(klass.nestHost);
  Compact<Class> known = slot.load(std::memory_order_acquire);
  if (known)
    return known;
  Class *host = &klass;
  if (Bytes attribute = klass.file().attribute("NestHost"); attribute.data()) {
    uint16_t index = readU2(attribute.data());
    Class *claimed = mayLoad ? tryResolveClass(klass, index) : peekResolvedClass(klass, index);
    if (!claimed && !mayLoad)
      return nullptr;
    if (claimed && inSamePackage(klass, *claimed) && lists(*claimed, "NestMembers", klass))
      host = claimed;
  }
  // A peek leaves no trace, lest the snapshot depend on what the compiler's threads happened to ask.
  return !mayLoad || slot.compare_exchange_strong(known, host) ? host : known.get();
}

bool isSubclassOf(const Class &klass, const Class &ancestor) {
  return &klass == &ancestor || (!ancestor.isInterface() && klass.isSubtypeOf(ancestor));
}

bool isMemberAccessible(Class &from, const Class &referenced, Class &holder, uint16_t access, bool mayLoad) {
  if ((access & Access::Public) || &from == &holder || from.isTrusted)
    return true;
  if (access & Access::Private) {
    if (!inSamePackage(from, holder))
      return false;
    const Class *host = findNestHost(from, mayLoad);
    return host && host == findNestHost(holder, mayLoad);
  }
  if ((access & Access::Protected) && isSubclassOf(from, holder) &&
      ((access & Access::Static) || isSubclassOf(referenced, from) || isSubclassOf(from, referenced)))
    return true;
  return inSamePackage(from, holder);
}

std::string_view moduleNameOf(const Class &klass) {
  return klass.module->isNamed() ? klass.module->name.view() : "unnamed module";
}

std::string packageOf(const Class &klass) {
  std::string_view name = packageNameOf(klass.name);
  return name.empty() ? "unnamed" : std::string(name);
}

} // namespace

bool inSamePackage(const Class &first, const Class &second) {
  return first.loader == second.loader &&
         packageNameOf(first.elementClass().name) == packageNameOf(second.elementClass().name);
}

bool canAccessClass(const Class &from, const Class &target) {
  const Class &element = target.elementClass();
  if (element.isPrimitive() || from.isTrusted)
    return true;
  if (!(element.access & Access::Public))
    return inSamePackage(from, element);
  return canRead(*from.module, *element.module) &&
         isExported(*element.module, packageNameOf(element.name), *from.module);
}

std::string explainModuleBoundary(const Class &from, const Class &target) {
  const Class &element = target.elementClass();
  if (!(element.access & Access::Public) || canAccessClass(from, element))
    return {};
  std::string user = describeModule(*from.module);
  std::string owner = describeModule(*element.module);
  std::string reason =
      canRead(*from.module, *element.module)
          ? concat(owner, " does not export ", withDots(packageNameOf(element.name)), " to ", user)
          : concat(user, " does not read ", owner);
  return concat("class ", from.externalName(), " (in ", user, ") cannot access class ",
                element.externalName(), " (in ", owner, ") because ", reason);
}

void checkClassAccess(const Class &from, const Class &target) {
  if (canAccessClass(from, target))
    return;
  const Class &element = target.elementClass();
  std::string message = explainModuleBoundary(from, element);
  if (message.empty())
    message = concat("failed to access class ", element.externalName(), " from class ", from.externalName(),
                     " (", describeOrigins(element, from), ')');
  raise("java/lang/IllegalAccessError", message);
}

void checkPermittedSubclass(const Class &subclass, const Class &sealed) {
  constexpr std::string_view error = "java/lang/IncompatibleClassChangeError";
  if (subclass.module != sealed.module)
    raise(error, "Failed same module check: subclass ", subclass.externalName(), " is in module '",
          moduleNameOf(subclass), "' with loader ", describeLoader(*subclass.loader), ", and sealed class ",
          sealed.externalName(), " is in module '", moduleNameOf(sealed), "' with loader ",
          describeLoader(*sealed.loader));
  if (!(subclass.access & Access::Public) && !inSamePackage(subclass, sealed))
    raise(error, "Failed same package check: non-public subclass ", subclass.externalName(),
          " is in package '", packageOf(subclass), "' with classloader ", describeLoader(*subclass.loader),
          ", and sealed class ", sealed.externalName(), " is in package '", packageOf(sealed),
          "' with classloader ", describeLoader(*sealed.loader));
  if (!lists(sealed, "PermittedSubclasses", subclass))
    raise(error, "Failed listed permitted subclass check: class ", subclass.externalName(),
          " is not a permitted subclass of ", sealed.externalName());
}

bool canAccessMember(Class &from, const Class &referenced, Class &holder, uint16_t memberAccess) {
  return isMemberAccessible(from, referenced, holder, memberAccess, true);
}

bool peekCanAccessMember(Class &from, const Class &referenced, Class &holder, uint16_t memberAccess) {
  return isMemberAccessible(from, referenced, holder, memberAccess, false);
}

Class &nestHostOf(Class &klass) { return *findNestHost(klass, true); }

std::string explainBrokenNest(Class &klass) {
  Bytes attribute = klass.isHidden ? Bytes() : klass.file().attribute("NestHost");
  if (!attribute.data() || &nestHostOf(klass) != &klass)
    return {};
  uint16_t index = readU2(attribute.data());
  const Class *claimed = tryResolveClass(klass, index);
  if (!claimed)
    return concat("Nest host resolution of ", klass.externalName(), " with host ",
                  withDots(klass.file().pool.text(index)), " failed");
  return concat("Type ", klass.externalName(), " (loader: ", describeLoader(*klass.loader),
                ") is not a nest member of type ", claimed->externalName(),
                " (loader: ", describeLoader(*claimed->loader), "): ",
                inSamePackage(klass, *claimed) ? "current type is not listed as a nest member"
                                               : "types are in different packages");
}

bool areNestmates(Class &first, Class &second) { return &nestHostOf(first) == &nestHostOf(second); }

std::vector<Class *> nestMembersOf(Class &klass) {
  Class &host = nestHostOf(klass);
  std::vector<Class *> members{&host};
  if (!host.isArray() && !host.isPrimitive() && !host.isHidden)
    for (uint16_t index : host.file().classList("NestMembers"))
      if (Class *member = tryResolveClass(host, index); member && &nestHostOf(*member) == &host)
        members.push_back(member);
  return members;
}

std::vector<Class *> permittedSubclassesOf(Class &klass) {
  std::vector<Class *> subclasses;
  if (klass.isSealed)
    for (uint16_t index : klass.file().classList("PermittedSubclasses"))
      if (Class *subclass = tryResolveClass(klass, index); subclass && !subclass->isArray())
        subclasses.push_back(subclass);
  return subclasses;
}

} // namespace jaot
