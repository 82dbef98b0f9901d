// Resolving a MemberName, and the other natives that read or fill one.
#include "runtime/invoke/MemberNames.h"

#include "runtime/boot/Purity.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/heap/Strings.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/natives/Native.h"
#include "runtime/reflection/Boxes.h"
#include "runtime/reflection/Members.h"

namespace jaot {
namespace {

constinit KnownClass objectClass("java/lang/Object");
constinit KnownClass linkageError("java/lang/LinkageError");
constinit KnownField<Mirror *> classField("java/lang/invoke/MemberName", "clazz");
constinit KnownField<String *> nameField("java/lang/invoke/MemberName", "name");
constinit KnownField<Object *> typeField("java/lang/invoke/MemberName", "type");
constinit KnownField<jint> flagsField("java/lang/invoke/MemberName", "flags");
constinit KnownField<Mirror *> resultType("java/lang/invoke/MethodType", "rtype");
constinit KnownField<ObjectArray *> parameterTypes("java/lang/invoke/MethodType", "ptypes");

/// MemberName.flags above the access flags, as MethodHandleNatives.Constants has them.
enum MemberFlag : jint {
  IsMethod = 0x1'0000,
  IsConstructor = 0x2'0000,
  IsField = 0x4'0000,
  IsCallerSensitive = 0x10'0000,
  IsTrustedFinal = 0x20'0000,
  IsHidden = 0x40'0000,
};
constexpr int behaviorShift = 24;
constexpr jint behaviorMask = 0xF;
constexpr jint unconditionalMode = 0x20; // Lookup.UNCONDITIONAL

HandleBehavior behaviorOf(Object &name) {
  return static_cast<HandleBehavior>(flagsField.get(name) >> behaviorShift & behaviorMask);
}

/// The mirror in `clazz` keeps the member's class from unloading.
template <class Member>
void fill(Object &name, Member &member, Class &declaring, jint flags, HandleBehavior behavior) {
  classField.set(name, declaring.mirror());
  flagsField.set(name, flags | static_cast<jint>(behavior) << behaviorShift);
  memberNameTarget.set(name, std::bit_cast<jint>(Compact<Member>(&member)));
}

void fillWithField(Object &name, Field &field, bool isSetter) {
  using enum HandleBehavior;
  HandleBehavior behavior =
      field.isStatic() ? (isSetter ? PutStatic : GetStatic) : (isSetter ? PutField : GetField);
  fill(name, field, *field.holder, field.access | IsField | (isTrustedFinal(field) ? IsTrustedFinal : 0),
       behavior);
}

/// A call that can have only one target is described as invokespecial.
void fillWithMethod(Object &name, Method &method, Class &referenced, bool isSpecial) {
  jint flags = method.access | (method.name == "<init>" ? IsConstructor : IsMethod) |
               (method.isCallerSensitive ? IsCallerSensitive : 0) | (method.isHidden ? IsHidden : 0);
  if (method.isSignaturePolymorphic)
    flags = (flags & ~Access::Varargs) | Access::Synthetic;

  Class &holder = *method.holder;
  if (method.isStatic())
    fill(name, method, holder, flags, HandleBehavior::InvokeStatic);
  else if (isSpecial || method.dispatchIndex == Method::noDispatchIndex || method.isFinal() ||
           holder.isFinal())
    fill(name, method, holder, flags, HandleBehavior::InvokeSpecial);
  else if (holder.isInterface() && referenced.isInterface())
    fill(name, method, holder, flags, HandleBehavior::InvokeInterface);
  else // A class counts as declaring the interface methods that it inherits.
    fill(name, method, holder.isInterface() ? referenced : holder, flags, HandleBehavior::InvokeVirtual);
}

std::string descriptorOfMirror(Object *mirror) {
  const Class &klass = classOf(*static_cast<Mirror *>(mirror));
  return klass.isPrimitive() ? concat(static_cast<char>(klass.elementType))
                             : descriptorOfClassName(klass.name);
}

/// An unresolved name's type is a Class or a MethodType.
std::string descriptorOfType(Object &type) {
  if (type.klass->name == "java/lang/Class")
    return descriptorOfMirror(&type);
  std::string descriptor = "(";
  ObjectArray &parameters = *parameterTypes.get(type);
  for (jint index = 0; index < parameters.length; ++index)
    descriptor += descriptorOfMirror(parameters.get(index));
  return concat(descriptor, ')', descriptorOfMirror(resultType.get(type)));
}

/// The symbolic reference that an unresolved name stands for.
struct Query {
  Class &referenced;
  std::string name;
  std::string descriptor;
  HandleBehavior behavior;
  Class *caller; // Null for the trusted and the public look-up, which stand for no class.
};

/// Of the signature-polymorphic methods only the primitives have names: the JDK builds the public ones
/// itself.
Method *findMethod(const Query &query) {
  if (query.name == "<init>")
    return query.referenced.findMethod(query.name, query.descriptor);
  Method *method =
      query.name == "<clinit>" ? nullptr : lookUpMethod(query.referenced, query.name, query.descriptor);
  return method && method->isSignaturePolymorphic && (method->access & Access::Public) ? nullptr : method;
}

/// The linkage errors of the instruction that the handle behaves as (JVMS 5.4.3.5).
void checkMethod(const Query &query, Method *method) {
  using enum HandleBehavior;
  constexpr const char *incompatible = "java/lang/IncompatibleClassChangeError";
  Class &referenced = query.referenced;
  if (query.behavior == (referenced.isInterface() ? InvokeVirtual : InvokeInterface))
    raise(incompatible, "Found ", referenced.isInterface() ? "interface " : "class ",
          referenced.externalName(), ", but ", referenced.isInterface() ? "class" : "interface",
          " was expected");
  if (!method)
    raise("java/lang/NoSuchMethodError", '\'', describeMethod(&referenced, query.name, query.descriptor),
          '\'');
  if (query.caller)
    checkMethodUse(*query.caller, referenced, *method);
  if (method->isStatic() != (query.behavior == InvokeStatic))
    raise(incompatible,
          query.behavior == InvokeStatic    ? "Expected static"
          : query.behavior == InvokeVirtual ? "Expecting non-static"
                                            : "Expected instance not static",
          " method '", method->externalName(), '\'');
  if (query.behavior == InvokeSpecial && method->isAbstract())
    raise("java/lang/AbstractMethodError", '\'', method->externalName(), '\'');
}

/// Returns false for a missing member if `isSpeculative`, which spares the JDK's many probes an exception.
bool resolveQuery(Object &name, const Query &query, bool isSpeculative) {
  using enum HandleBehavior;
  if (query.behavior <= PutStatic) {
    Field *field = lookUpField(query.referenced, query.name, query.descriptor);
    if (field)
      fillWithField(name, *field, query.behavior >= PutField);
    else if (!isSpeculative)
      raise("java/lang/NoSuchFieldError", "Class ", query.referenced.externalName(),
            " does not have member field '", sourceNameOf(query.descriptor), ' ', query.name, '\'');
    return field;
  }
  Method *method = findMethod(query);
  if (!method && isSpeculative)
    return false;
  checkMethod(query, method);
  fillWithMethod(name, *method, query.referenced, query.behavior == InvokeSpecial);
  return true;
}

Object *resolve(Object *name, Mirror *caller, jint lookupMode, jboolean isSpeculative) {
  if (memberNameTarget.get(nonNull(name)))
    return name;
  Class &named = classOf(nonNull(classField.get(*name)));
  Query query{named.isArray() ? objectClass.get() : named, toModifiedUtf8(nonNull(nameField.get(*name))),
              descriptorOfType(nonNull(typeField.get(*name))), behaviorOf(*name),
              caller && lookupMode != unconditionalMode ? &classOf(*caller) : nullptr};
  bool isResolved = false;
  Object *error = catchJava([&] {
    if (named.isPrimitive())
      query.behavior <= HandleBehavior::PutStatic
          ? raise("java/lang/NoSuchFieldError", "field resolution failed")
          : raise("java/lang/NoSuchMethodError", "method resolution failed");
    linkClass(query.referenced);
    isResolved = resolveQuery(*name, query, isSpeculative);
  });
  if (error && !(isSpeculative && error->klass->isSubtypeOf(linkageError.get())))
    raise(*error);
  return isResolved ? name : nullptr;
}

/// Leaves the name empty for a signature-polymorphic method, as MemberName's constructor expects.
void initFromReflection(Object *name, Object *reflected) {
  if (nonNull(reflected).klass->name == "java/lang/reflect/Field")
    return fillWithField(*name, fieldOf(*reflected), false);
  if (Method &method = methodOf(*reflected); !method.isSignaturePolymorphic)
    fillWithMethod(*name, method, *method.holder, false);
}

template <class Member>
void expandFrom(Object &name) {
  const Member *member = memberOf<Member>(name);
  if (!member)
    raise("java/lang/InternalError", "nothing to expand");
  if (!classField.get(name))
    classField.set(name, member->holder->mirror());
  if (!nameField.get(name))
    nameField.set(name, intern(member->name));
  if (!typeField.get(name))
    typeField.set(name, newString(member->descriptor));
}

bool isField(Object &name) { return flagsField.get(name) & IsField; }

void expand(Object *name) { isField(nonNull(name)) ? expandFrom<Field>(*name) : expandFrom<Method>(*name); }

const Field &fieldNamedBy(Object *name, bool isStatic) {
  const Field *field = isField(nonNull(name)) ? memberOf<Field>(*name) : nullptr;
  if (!field || field->isStatic() != isStatic)
    raise("java/lang/InternalError", isStatic ? "static field required" : "non-static field required");
  return *field;
}

/// For the JDK's assertions: an offset or a dispatch index (negative for a direct call), and a target.
Object *getMemberVmInfo(Object *name) {
  jlong index = -1;
  if (isField(nonNull(name)))
    index = memberOf<Field>(*name)->offset;
  else if (behaviorOf(*name) == HandleBehavior::InvokeVirtual ||
           behaviorOf(*name) == HandleBehavior::InvokeInterface)
    index = memberOf<Method>(*name)->dispatchIndex;
  ObjectArray *info = allocateObjectArray(objectClass.get(), 2);
  info->set(0, newBox(Type::Long, {.j = index}));
  info->set(1, isField(*name) ? classField.get(*name) : name);
  return info;
}

Object *staticFieldBase(Object *name) {
  const Field &field = fieldNamedBy(name, true);
  checkStaticFieldHandleIsPure(field);
  return field.staticBase();
}

} // namespace

JAOT_NATIVES(
    "java/lang/invoke/MethodHandleNatives", native<resolve>("resolve"), native<initFromReflection>("init"),
    native<expand>("expand"), native<getMemberVmInfo>("getMemberVMInfo"),
    native<[](Object *name) -> jlong { return fieldNamedBy(name, false).offset; }>("objectFieldOffset"),
    native<[](Object *name) -> jlong { return fieldNamedBy(name, true).offset; }>("staticFieldOffset"),
    native<staticFieldBase>("staticFieldBase"));

} // namespace jaot
