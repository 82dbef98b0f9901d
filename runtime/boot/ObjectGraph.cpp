#include "runtime/boot/ObjectGraph.h"

#include "runtime/boot/NamePatterns.h"
#include "runtime/heap/Heap.h"
#include "runtime/loader/Known.h"
#include "runtime/support/Concat.h"
#include "runtime/support/FunctionRef.h"

#include <unordered_set>
#include <vector>

// Nothing here allocates in the Java heap, so the addresses in the sets stay valid.
namespace jaot {
namespace {

constexpr size_t maxBytesPerClass = 256 * 1024;

/// Whatever changes inside these is a cache, and they lead to no object of the program's.
constexpr std::string_view valueClasses[] = {
    "java/lang/Class",
    "java/lang/String",
    "java/lang/invoke/LambdaForm*",
    "java/lang/invoke/MemberName",
    "java/lang/invoke/MethodType",
    "java/math/BigDecimal",
    "java/math/BigInteger",
    "java/util/Locale",
    "java/util/regex/Pattern",
    "sun/nio/cs/ISO_8859_1",
    "sun/nio/cs/US_ASCII",
    "sun/nio/cs/UTF_8",
};

constinit KnownClass classLoaderClass{"java/lang/ClassLoader"};

bool isValue(const Object &object) {
  return object.klass->isJdk() && matchesPatterns(valueClasses, object.klass->name);
}

Object *referenceIn(Object &base, const Field &field) {
  return field.type == Type::Reference ? base.load<Object *>(field.offset) : nullptr;
}

void forEachInstanceField(const Object &object, FunctionRef<void(const Field &)> visit) {
  // What all handles have in common is a type, a form and caches.
  auto isHandleBase = [](const Class &klass) {
    return klass.name == "java/lang/invoke/MethodHandle" || klass.name == "java/lang/invoke/VarHandle";
  };
  for (Class *klass = object.klass; klass && !isHandleBase(*klass); klass = klass->super) {
    for (const Field &field : klass->fields) {
      if (!field.isStatic())
        visit(field);
    }
  }
}

/// Visits each object once, and does not look into values.
class GraphWalk {
public:
  void add(Object *object) {
    if (object && !isValue(*object) && seen.insert(object).second)
      pending.push_back(object);
  }

  void addElements(Object &array) {
    if (array.klass->kind != ClassKind::ObjectArray)
      return;
    auto &objects = static_cast<ObjectArray &>(array);
    for (jint index = 0; index < objects.length; ++index)
      add(objects.get(index));
  }

  Object *next() {
    if (pending.empty())
      return nullptr;
    Object *object = pending.back();
    pending.pop_back();
    return object;
  }

private:
  std::unordered_set<Object *> seen;
  std::vector<Object *> pending;
};

/// javac's tables for enums and switches, and the insides of List.of and its kin.
bool holdsArrayThatNobodyWrites(const Field &field) {
  bool isKnown = field.isStatic() ? field.access & Access::Synthetic
                                  : field.holder->name.view().starts_with("java/util/ImmutableCollections$");
  return isKnown && field.descriptor.view().starts_with('[');
}

void addValueOf(GraphWalk &walk, Object &base, const Field &field) {
  Object *value = referenceIn(base, field);
  if (value && holdsArrayThatNobodyWrites(field))
    walk.addElements(*value);
  else
    walk.add(value);
}

bool isAllImmutable(GraphWalk &walk) {
  bool isImmutable = true;
  for (Object *object = walk.next(); object && isImmutable; object = walk.next()) {
    if (object->klass->isArray())
      isImmutable = static_cast<Array *>(object)->length == 0;
    forEachInstanceField(*object, [&](const Field &field) {
      // The VM sets the final target of a call site.
      isImmutable &= (field.isFinal() || field.isStable) && field.holder->name != "java/lang/invoke/CallSite";
      addValueOf(walk, *object, field);
    });
  }
  return isImmutable;
}

/// Once such a field is set again, its first object would live on, with all that it has gathered.
bool canDropObject(Object &base, const Field &field) {
  Object *value = referenceIn(base, field);
  if (!value || field.isFinal() || field.holder->isJdk() || isValue(*value))
    return false;
  return !(value->klass->access & Access::Enum) && !layout::inSnapshot(reinterpret_cast<uintptr_t>(value));
}

} // namespace

bool holdsImmutableValue(const Field &field) {
  GraphWalk walk;
  addValueOf(walk, *field.staticBase(), field);
  return isAllImmutable(walk);
}

bool hasImmutableElements(ObjectArray &array) {
  GraphWalk walk;
  walk.addElements(array);
  return isAllImmutable(walk);
}

std::optional<std::string> whyUnfitForSnapshot(Class &klass) {
  GraphWalk walk;
  std::optional<std::string> reason;
  auto follow = [&](Object &base, const Field &field) {
    if (canDropObject(base, field))
      reason = concat("leaves an object that should be able to die in the field ", field.name);
    walk.add(referenceIn(base, field));
  };
  for (const Field &field : klass.fields) {
    if (field.isStatic())
      follow(*field.staticBase(), field);
  }

  size_t size = 0;
  for (Object *object = walk.next(); object && !reason; object = walk.next()) {
    if (layout::inSnapshot(reinterpret_cast<uintptr_t>(object)))
      continue;
    Class &type = *object->klass;
    if (type.referenceKind != ReferenceKind::None || type.hasFinalizer ||
        type.isSubtypeOf(classLoaderClass.get()))
      return concat("makes a ", type.externalName(), ", which concerns the collector");
    if ((size += sizeOf(*object)) > maxBytesPerClass)
      return "makes more than is worth storing";
    walk.addElements(*object);
    forEachInstanceField(*object, [&](const Field &field) { follow(*object, field); });
  }
  return reason;
}

} // namespace jaot
