#include "compiler/analysis/Constants.h"

#include "runtime/loader/Loading.h"
#include "runtime/support/Concat.h"
#include "runtime/support/Fatal.h"

#include <algorithm>

namespace jaot {

bool isImmutableField(const Field &field) {
  if (!field.isFinal() || field.isStatic() || field.isLate)
    return false;
  const Class &holder = *field.holder;
  if (holder.isHidden || holder.isRecord)
    return true;
  // Elsewhere the JDK sets final fields again when it clones or deserializes, and programs do through
  // reflection.
  constexpr std::string_view trusted[] = {
      "java/lang/invoke/",
      "java/lang/reflect/Constructor",
      "java/lang/reflect/Field",
      "java/lang/reflect/Method",
      "java/lang/String",
      "java/lang/Integer",
      "java/lang/Long",
      "java/lang/Short",
      "java/lang/Byte",
      "java/lang/Character",
      "java/lang/Boolean",
      "java/lang/Float",
      "java/lang/Double",
      "java/lang/Enum",
      "java/lang/Class",
      "java/util/stream/",
      "java/util/Optional",
      "java/util/ImmutableCollections",
      "java/util/concurrent/atomic/AtomicIntegerFieldUpdater",
      "java/util/concurrent/atomic/AtomicLongFieldUpdater",
      "java/util/concurrent/atomic/AtomicReferenceFieldUpdater",
      "jdk/internal/foreign/",
      "jdk/internal/reflect/",
      "sun/invoke/",
  };
  std::string_view name = holder.name;
  if (name.starts_with("java/lang/ClassLoader") || name.starts_with("java/lang/ClassValue") ||
      (name == "java/lang/invoke/CallSite" && field.name == "target"))
    return false;
  return holder.isJdk() &&
         std::ranges::any_of(trusted, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

// The collections set a final field again only in a copy that no constructor made.
bool keepsConstructorsValue(const Field &field) {
  return isImmutableField(field) ||
         (field.isFinal() && field.holder->isJdk() && field.holder->name.view().starts_with("java/util/"));
}

llvm::SmallVector<Field *> instanceFieldsOf(const Class &type) {
  llvm::SmallVector<Field *> fields;
  for (const Class *klass = &type; klass; klass = klass->super)
    for (Field &field : klass->fields)
      if (!field.isStatic())
        fields.push_back(&field);
  return fields;
}

bool hasStableValue(const void *address, Type type) {
  const auto *bytes = static_cast<const uint8_t *>(address);
  return std::any_of(bytes, bytes + (1U << sizeShiftOf(type)), [](uint8_t byte) { return byte != 0; });
}

bool isConstantField(const Field &field, Object &base) {
  if (field.isLate || (field.isStatic() && !field.holder->isInitialized()))
    return false;
  // A lambda form may get other code later, but only code that does the same.
  bool isSetOnce = field.isStable || (field.isInjected && field.name == "vmMember") ||
                   (field.name == "clazz" && field.holder->name == "java/lang/invoke/MemberName") ||
                   (field.name == "vmentry" && field.holder->name == "java/lang/invoke/LambdaForm");
  if (isSetOnce && hasStableValue(&base.at<char>(field.offset), field.type))
    return true;
  if (!field.isStatic())
    return isImmutableField(field);
  // JLS 17.5.4: System.setOut and its like change final fields.
  return field.isFinal() && !(field.holder->name == "java/lang/System" && field.type == Type::Reference);
}

// An instance method proves nothing: its receiver may have escaped from another thread's initializer.
bool impliesInitialization(const Method &running, const Class &klass) {
  const Class &holder = *running.holder;
  return (running.isStatic() || running.name == "<init>") &&
         (&klass == &holder || (!klass.isInterface() && !holder.isInterface() && holder.isSubtypeOf(klass)));
}

Class &jdkClass(std::string_view name) {
  Class *klass = peekClass(bootLoader(), name);
  if (!klass)
    fatal(concat("the compiler needs the class ", name, ", which is not loaded"));
  return *klass;
}

Field &jdkField(std::string_view className, std::string_view name) {
  Field *field = jdkClass(className).findField(name);
  if (!field)
    fatal(concat("the compiler needs the field ", className, '.', name, ", which this JDK does not have"));
  return *field;
}

} // namespace jaot
