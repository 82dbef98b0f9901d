// java.lang.Class: inner classes, enclosing methods, nests and sealed hierarchies.
#include "runtime/classfile/ByteReader.h"
#include "runtime/heap/Strings.h"
#include "runtime/loader/Access.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/natives/Native.h"
#include "runtime/reflection/Attributes.h"

#include <optional>

namespace jaot {
namespace {

std::vector<InnerClass> innerClassesOf(Class &klass) {
  return hasClassFile(klass) ? klass.file().innerClasses() : std::vector<InnerClass>();
}

/// Compares names first, so as to load no other class.
bool refersTo(Class &from, uint16_t index, Class &target) {
  return index != 0 && from.file().pool.text(index) == target.file().name() &&
         &resolveClass(from, index) == &target;
}

std::optional<InnerClass> ownEntry(Class &klass) {
  for (const InnerClass &entry : innerClassesOf(klass))
    if (refersTo(klass, entry.inner, klass))
      return entry;
  return std::nullopt;
}

void checkIsMember(Class &outer, Class &inner) {
  if (hasClassFile(inner))
    for (const InnerClass &entry : innerClassesOf(outer))
      if (refersTo(outer, entry.outer, outer) && refersTo(outer, entry.inner, inner))
        return;
  raise("java/lang/IncompatibleClassChangeError", outer.externalName(), " and ", inner.externalName(),
        " disagree on InnerClasses attribute");
}

Mirror *getDeclaringClass(Mirror *mirror) {
  Class &klass = classOf(*mirror);
  std::optional<InnerClass> entry = ownEntry(klass);
  if (!entry || !entry->outer)
    return nullptr;
  Class &outer = resolveClass(klass, entry->outer);
  checkIsMember(outer, klass);
  return outer.mirror();
}

String *getSimpleBinaryName(Mirror *mirror) {
  Class &klass = classOf(*mirror);
  std::optional<InnerClass> entry = ownEntry(klass);
  return entry && entry->simpleName ? intern(klass.file().pool.utf8(entry->simpleName)) : nullptr;
}

ObjectArray *getDeclaredClasses(Mirror *mirror) {
  Class &klass = classOf(*mirror);
  std::vector<Class *> members;
  for (const InnerClass &entry : innerClassesOf(klass)) {
    if (!refersTo(klass, entry.outer, klass))
      continue;
    members.push_back(&resolveClass(klass, entry.inner));
    checkIsMember(klass, *members.back());
  }
  return newClassArray(members);
}

/// The enclosing class, and the method's name and descriptor if there is one.
ObjectArray *getEnclosingMethod(Mirror *mirror) {
  static constinit KnownClass objectClass("java/lang/Object");
  Class &klass = classOf(*mirror);
  Bytes contents = hasClassFile(klass) ? klass.file().attribute("EnclosingMethod") : Bytes();
  if (contents.empty())
    return nullptr;
  ByteReader reader(contents);
  ObjectArray *result = allocateObjectArray(objectClass.get(), 3);
  result->set(0, resolveClass(klass, reader.u2()).mirror());
  if (uint16_t method = reader.u2()) {
    const ConstantPool &pool = klass.file().pool;
    auto [name, descriptor] = indicesOfConstant(pool, method);
    result->set(1, newString(pool.utf8(name)));
    result->set(2, newString(pool.utf8(descriptor)));
  }
  return result;
}

ObjectArray *getNestMembers(Mirror *mirror) { return newClassArray(nestMembersOf(classOf(*mirror))); }

ObjectArray *getPermittedSubclasses(Mirror *mirror) {
  Class &klass = classOf(*mirror);
  return klass.isSealed ? newClassArray(permittedSubclassesOf(klass)) : nullptr;
}

bool shareNest(Mirror *first, Mirror *second) { return areNestmates(classOf(*first), classOf(*second)); }

} // namespace

JAOT_NATIVES("java/lang/Class", native<getDeclaringClass>("getDeclaringClass0"),
             native<getSimpleBinaryName>("getSimpleBinaryName0"),
             native<getDeclaredClasses>("getDeclaredClasses0"),
             native<getEnclosingMethod>("getEnclosingMethod0"),
             native<[](Mirror *mirror) { return nestHostOf(classOf(*mirror)).mirror(); }>("getNestHost0"),
             native<getNestMembers>("getNestMembers0"),
             native<getPermittedSubclasses>("getPermittedSubclasses0"));

JAOT_NATIVES("jdk/internal/reflect/Reflection", native<shareNest>("areNestMates"));

} // namespace jaot
