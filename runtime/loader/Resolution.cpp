#include "runtime/loader/Resolution.h"

#include "runtime/classfile/Descriptors.h"
#include "runtime/heap/Strings.h"
#include "runtime/loader/Access.h"
#include "runtime/loader/Constraints.h"
#include "runtime/loader/Dispatch.h"
#include "runtime/loader/Known.h"
#include "runtime/loader/LoadedFile.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Messages.h"
#include "runtime/threads/Exceptions.h"

#include <algorithm>

namespace jaot {
namespace {

constexpr std::string_view incompatibleChange = "java/lang/IncompatibleClassChangeError";
constexpr std::string_view illegalAccess = "java/lang/IllegalAccessError";
constexpr std::string_view noSuchMethod = "java/lang/NoSuchMethodError";
constexpr uint16_t firstVersionWithStrictFinals = 53;

constinit KnownClass linkageError("java/lang/LinkageError");
constinit KnownField<String *> detailMessage("java/lang/Throwable", "detailMessage");
constinit KnownField<Object *> causeField("java/lang/Throwable", "cause");

/// Names the nearest class of the bootstrap loader that can be made from a message alone.
ErrorSummary summarize(Object &throwable) {
  const Class *klass = throwable.klass;
  String *message = detailMessage.get(throwable);
  while (klass->loader->kind != LoaderKind::Bootstrap || klass->isAbstract() ||
         !klass->findMethod("<init>", message ? "(Ljava/lang/String;)V" : "()V"))
    klass = klass->super;
  return {std::string(klass->name.view()), message ? std::optional(toModifiedUtf8(*message)) : std::nullopt};
}

Object *remake(const ErrorSummary &summary) {
  return summary.message ? newThrowable(summary.className, *summary.message)
                         : newThrowable(summary.className);
}

std::string accessAdjectives(uint16_t access) {
  return concat(access & Access::Abstract ? "abstract " : "", access & Access::Protected ? "protected " : "",
                access & Access::Private ? "private " : "");
}

/// What the class or a superclass declares (JVMS 5.4.3.3, step 2), or for an interface 5.4.3.4, steps 2
/// and 3.
Method *lookUpInSuperclasses(Class &klass, std::string_view name, std::string_view descriptor,
                             bool skipStatic) {
  for (const Class *ancestor = &klass; ancestor; ancestor = ancestor->super) {
    Method *method = ancestor->findMethod(name, descriptor);
    if (!method && ancestor->name.view().starts_with("java/lang/invoke/"))
      if (Method *namesake = ancestor->findMethod(name); namesake && namesake->isSignaturePolymorphic)
        return namesake;
    if (!method || (skipStatic && method->isStatic()))
      continue;
    bool isInheritedByInterface = klass.isInterface() && ancestor != &klass;
    if (!isInheritedByInterface || ((method->access & Access::Public) && !method->isStatic()))
      return method;
  }
  return nullptr;
}

Method *lookUpInSuperinterfaces(Class &klass, std::string_view name, std::string_view descriptor) {
  std::vector<Method *> candidates = maximallySpecificMethods(klass, name, descriptor);
  if (Method *sole = soleDefaultAmong(candidates))
    return sole;
  return candidates.empty() ? nullptr : candidates.front();
}

enum class Mode : uint8_t {
  Resolve,
  Peek, // Gives null in place of loading or throwing.
};

class Resolver {
public:
  Resolver(Class &from, Mode mode) : from(from), file(loadedFileOf(from)), mode(mode) {}

  Class *classAt(uint16_t index) {
    if (auto *known = remembered<Class>(index))
      return known;
    if (index == file.thisClass)
      return remember(index, &from);
    if (const ResolutionFailure *failure = failureAt(index)) {
      if (mode == Mode::Resolve)
        repeat(*failure);
      return nullptr;
    }
    if (mode == Mode::Resolve)
      return remember(index, &loadAccessibleClass(index));
    Class *klass = peekClass(loaderFor(index), file.pool.text(index));
    return klass && canAccessClass(from, *klass) ? remember(index, klass) : nullptr;
  }

  Field *fieldFor(const Method &user, uint16_t index, Opcode use) {
    Field *field = fieldAt(index);
    if (!field)
      return nullptr;
    bool wantsStatic = use == Opcode::GetStatic || use == Opcode::PutStatic;
    std::string_view kind = wantsStatic ? "static" : "non-static";
    auto fieldName = [&] { return concat(referencedAt(index).externalName(), '.', field->name); };
    if (field->isStatic() != wantsStatic)
      return fail(incompatibleChange, [&] { return concat("Expected ", kind, " field ", fieldName()); });
    if (!field->isFinal() || use == Opcode::GetField || use == Opcode::GetStatic || from.isTrusted)
      return field;

    auto update = [&] {
      return concat("Update to ", kind, " final field ", fieldName(), " attempted from a different ");
    };
    if (field->holder != &from)
      return fail(illegalAccess, [&] {
        return concat(update(), "class (", from.externalName(), ") than the field's declaring class");
      });
    std::string_view initializer = wantsStatic ? "<clinit>" : "<init>";
    if (file.majorVersion >= firstVersionWithStrictFinals && user.name != initializer)
      return fail(illegalAccess, [&] {
        return concat(update(), "method (", user.name, ") than the initializer method ", initializer, ' ');
      });
    return field;
  }

  Method *methodFor(uint16_t index, Opcode use) {
    Method *method = methodAt(index, use);
    if (!method)
      return nullptr;
    if (method->isStatic() != (use == Opcode::InvokeStatic))
      return fail(incompatibleChange, [&] {
        std::string_view expectation = use == Opcode::InvokeStatic ? "Expected static method '"
                                       : use == Opcode::InvokeVirtual
                                           ? "Expecting non-static method '"
                                           : "Expected instance not static method '";
        return concat(expectation, describeReference(index), '\'');
      });
    return use == Opcode::InvokeSpecial ? selectSpecial(index, *method) : method;
  }

  /// Checks access, and imposes loader constraints.
  Method *usableMethod(Class &referenced, Method &method) const {
    Class &holder = *method.holder;
    bool isArrayClone = referenced.isArray() && method.name == "clone";
    if (!isArrayClone && !canAccess(referenced, holder, method.access))
      return fail(illegalAccess, [&] {
        return concat("class ", from.externalName(), " tried to access ", accessAdjectives(method.access),
                      "method '", method.externalName(), '\'', describeRefusal(holder, method.access));
      });
    if (std::optional type = imposeConstraints(method.descriptor, *from.loader, *holder.loader))
      return fail("java/lang/LinkageError", [&] {
        return concat(
            "loader constraint violation: when resolving ", referenced.isInterface() ? "interface " : "",
            "method '", describeMethod(&referenced, method.name, method.descriptor), "' the class loader ",
            describeLoader(*from.loader), " of the current class, ", from.name, ", and the class loader ",
            describeLoader(*holder.loader), " for the method's defining class, ", holder.name,
            ", have different Class objects for the type ", *type, " used in the signature (",
            describeOrigin(from, true), "; ", describeOrigin(holder, true), ')');
      });
    return &method;
  }

private:
  template <class T>
  T *remembered(uint16_t index) const {
    return static_cast<T *>(file.resolved[index].load(std::memory_order_acquire).get());
  }

  template <class T>
  T *remember(uint16_t index, T *result) {
    file.resolved[index].store(result, std::memory_order_release);
    return result;
  }

  std::nullptr_t fail(std::string_view errorClass, FunctionRef<std::string()> message) const {
    if (mode == Mode::Resolve)
      raise(errorClass, message());
    return nullptr;
  }

  const ResolutionFailure *failureAt(uint16_t index) const {
    std::lock_guard lock(loaderMutex);
    auto found = std::ranges::find(file.failures, index, &ResolutionFailure::index);
    return found == file.failures.end() ? nullptr : &*found;
  }

  [[noreturn]] static void repeat(const ResolutionFailure &failure) {
    Object *error = remake(failure.error);
    if (failure.cause)
      causeField.set(*error, remake(*failure.cause));
    raise(*error);
  }

  /// A reference that failed with a LinkageError fails so for ever (JVMS 5.4.3).
  /// The helpers that the VM's own classes call are no business of a program's loader, which might refuse
  /// them.
  Loader &loaderFor(uint16_t index) const {
    return from.isTrusted && file.pool.text(index).starts_with("java/lang/") ? bootLoader() : *from.loader;
  }

  Class &loadAccessibleClass(uint16_t index) {
    Class *klass = nullptr;
    Object *thrown = catchJava([&] {
      klass = &loadClass(loaderFor(index), file.pool.text(index));
      checkClassAccess(from, *klass);
    });
    if (!thrown)
      return *klass;
    if (thrown->klass->isSubtypeOf(linkageError.get())) {
      ResolutionFailure failure{index, summarize(*thrown)};
      if (Object *cause = causeField.get(*thrown); cause && cause != thrown)
        failure.cause = summarize(*cause);
      std::lock_guard lock(loaderMutex);
      file.failures.push_front(std::move(failure));
    }
    raise(*thrown);
  }

  /// The class of a member reference, once that has resolved.
  Class &referencedAt(uint16_t index) const { return *remembered<Class>(file.pool.member(index).owner); }

  std::string describeReference(uint16_t index) const {
    MemberRef ref = file.pool.member(index);
    return describeMethod(&referencedAt(index), ref.name, ref.descriptor);
  }

  bool canAccess(const Class &referenced, Class &holder, uint16_t access) const {
    return mode == Mode::Resolve ? canAccessMember(from, referenced, holder, access)
                                 : peekCanAccessMember(from, referenced, holder, access);
  }

  std::string describeRefusal(Class &holder, uint16_t access) const {
    std::string text = concat(" (", describeOrigins(from, holder), ')');
    std::string strays;
    if (access & Access::Private)
      for (Class *klass : {&from, &holder})
        if (std::string reason = explainBrokenNest(*klass); !reason.empty())
          strays += concat(strays.empty() ? "" : ", ", reason);
    return strays.empty() ? text : concat(text, ", (", strays, ')');
  }

  Field *fieldAt(uint16_t index) {
    if (auto *known = remembered<Field>(index))
      return known;
    MemberRef ref = file.pool.member(index);
    Class *referenced = classAt(ref.owner);
    if (!referenced)
      return nullptr;
    Field *field = lookUpField(*referenced, ref.name, ref.descriptor);
    if (!field)
      return fail("java/lang/NoSuchFieldError", [&] {
        return concat("Class ", referenced->externalName(), " does not have member field '",
                      sourceNameOf(ref.descriptor), ' ', ref.name, '\'');
      });
    Class &holder = *field->holder;
    if (!canAccess(*referenced, holder, field->access))
      return fail(illegalAccess, [&] {
        return concat("class ", from.externalName(), " tried to access ", accessAdjectives(field->access),
                      "field ", holder.externalName(), '.', ref.name, describeRefusal(holder, field->access));
      });
    if (imposeConstraints(ref.descriptor, *from.loader, *holder.loader))
      return fail("java/lang/LinkageError", [&] {
        std::string type = withDots(classNameOf(ref.descriptor));
        return concat("loader constraint violation: when resolving field \"", ref.name, "\" of type ", type,
                      ", the class loader ", describeLoader(*from.loader), " of the current class, ",
                      from.externalName(), ", and the class loader ", describeLoader(*holder.loader),
                      " for the field's defining ", describeKind(holder), ", ", holder.externalName(),
                      ", have different Class objects for type ", type, " (", describeOrigin(from, true),
                      "; ", describeOrigin(holder, true), ')');
      });
    return remember(index, field);
  }

  Method *methodAt(uint16_t index, Opcode use) {
    if (auto *known = remembered<Method>(index))
      return known;
    MemberRef ref = file.pool.member(index);
    Class *referenced = classAt(ref.owner);
    if (!referenced)
      return nullptr;
    bool isInterface = referenced->isInterface();
    if (isInterface != (file.pool.tag(index) == ConstantTag::InterfaceMethodRef))
      return fail(incompatibleChange, [&] {
        if (use == Opcode::InvokeStatic || use == Opcode::InvokeSpecial)
          return concat("Method '", describeReference(index), "' must be ", isInterface ? "Interface" : "",
                        "Methodref constant");
        return concat("Found ", isInterface ? "interface " : "class ", referenced->externalName(), ", but ",
                      isInterface ? "class" : "interface", " was expected");
      });
    Method *method = lookUpMethod(*referenced, ref.name, ref.descriptor);
    if (!method)
      return fail(noSuchMethod, [&] { return concat('\'', describeReference(index), '\''); });
    return usableMethod(*referenced, *method) ? remember(index, method) : nullptr;
  }

  /// JVMS 6.5, invokespecial.
  Method *selectSpecial(uint16_t index, Method &resolved) const {
    Class &referenced = referencedAt(index);
    if (resolved.name == "<init>")
      return resolved.holder == &referenced ? &resolved : fail(noSuchMethod, [&] {
        return concat(referenced.externalName(), ": method '",
                      describeMethod(nullptr, resolved.name, resolved.descriptor), "' not found");
      });
    bool isOwn = &referenced == &from;
    if (referenced.isInterface() && !isOwn && !from.isTrusted &&
        std::find(from.interfaces.begin(), from.interfaces.end(), &referenced) == from.interfaces.end())
      return fail(incompatibleChange, [&] {
        return concat("Interface method reference: '", describeReference(index),
                      "', is not in a direct superinterface of ", from.externalName());
      });

    bool isSuperCall = !isOwn && !referenced.isInterface() && from.isSubtypeOf(referenced);
    Class &start = isSuperCall ? *from.super : referenced;
    Method *selected = lookUpInSuperclasses(start, resolved.name, resolved.descriptor, true);
    if (!selected) {
      selected = soleDefaultAmong(maximallySpecificMethods(start, resolved.name, resolved.descriptor));
      if (!selected && mode == Mode::Resolve)
        checkNoConflictingDefaults(start, resolved);
    }
    if (!selected || selected->isAbstract())
      return fail("java/lang/AbstractMethodError",
                  [&] { return concat('\'', describeReference(index), '\''); });
    return selected;
  }

  Class &from;
  LoadedFile &file;
  Mode mode;
};

} // namespace

Class &resolveClass(Class &from, uint16_t index) { return *Resolver(from, Mode::Resolve).classAt(index); }

Field &resolveField(Method &from, uint16_t index, Opcode use) {
  return *Resolver(*from.holder, Mode::Resolve).fieldFor(from, index, use);
}

Method &resolveMethod(Class &from, uint16_t index, Opcode use) {
  return *Resolver(from, Mode::Resolve).methodFor(index, use);
}

void checkMethodUse(Class &from, Class &referenced, Method &method) {
  Resolver(from, Mode::Resolve).usableMethod(referenced, method);
}

Class *peekResolvedClass(Class &from, uint16_t index) { return Resolver(from, Mode::Peek).classAt(index); }

Field *peekResolvedField(Method &from, uint16_t index, Opcode use) {
  return Resolver(*from.holder, Mode::Peek).fieldFor(from, index, use);
}

Method *peekResolvedMethod(Class &from, uint16_t index, Opcode use) {
  return Resolver(from, Mode::Peek).methodFor(index, use);
}

Field *lookUpField(Class &klass, std::string_view name, std::string_view descriptor) {
  for (Class *ancestor = &klass; ancestor; ancestor = ancestor->super) {
    if (Field *field = ancestor->findField(name, descriptor); field && !field->isInjected)
      return field;
    for (Class *interface : ancestor->interfaces)
      if (Field *field = lookUpField(*interface, name, descriptor))
        return field;
  }
  return nullptr;
}

Method *lookUpMethod(Class &klass, std::string_view name, std::string_view descriptor) {
  Method *method = lookUpInSuperclasses(klass, name, descriptor, false);
  return method ? method : lookUpInSuperinterfaces(klass, name, descriptor);
}

} // namespace jaot
