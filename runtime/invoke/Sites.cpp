// Resolution of method types, method handles and dynamically computed constants and call sites (JVMS 5.4.3.5
// and 5.4.3.6). The VM gathers the pieces, and MethodHandleNatives puts them together.
#include "runtime/invoke/Sites.h"

#include "runtime/classfile/ClassFile.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/heap/Strings.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/invoke/LinkTable.h"
#include "runtime/invoke/MemberNames.h"
#include "runtime/loader/Access.h"
#include "runtime/reflection/Boxes.h"
#include "runtime/threads/Exceptions.h"

namespace jaot {
namespace {

constexpr const char *linker = "java/lang/invoke/MethodHandleNatives";
constinit KnownMethod findMethodHandleType(linker, "findMethodHandleType");
constinit KnownMethod linkMethodHandleConstant(linker, "linkMethodHandleConstant");
constinit KnownMethod linkDynamicConstant(linker, "linkDynamicConstant");
constinit KnownMethod linkCallSite(linker, "linkCallSite");
constinit KnownMethod linkMethod(linker, "linkMethod");

constinit KnownClass objectClass("java/lang/Object");
constinit KnownClass classClass("java/lang/Class");
constinit KnownClass linkageError("java/lang/LinkageError");

/// Gives every thread the same outcome. Only a LinkageError is final: after running out of stack or memory,
/// the next attempt may do better.
Link linkOnce(Class &from, LinkKey key, FunctionRef<Link()> attempt) {
  std::optional<Link> link = findLink(from, key);
  if (!link) {
    if (Object *error = catchJava([&] { link = attempt(); })) {
      if (!error->klass->isSubtypeOf(linkageError.get()))
        raise(*error);
      link = Link{.value = error, .hasFailed = true};
    }
    link = recordLink(from, key, *link);
  }
  if (link->hasFailed)
    raise(*link->value);
  return *link;
}

Mirror *resolveType(Class &from, std::string_view descriptor) {
  Class &klass = loadClassOfDescriptor(*from.loader, descriptor);
  checkClassAccess(from, klass);
  return klass.mirror();
}

Object *resolveMethodType(Class &from, std::string_view descriptor) {
  std::vector<std::string_view> parameters = parametersOf(descriptor);
  ObjectArray *types = allocateObjectArray(classClass.get(), static_cast<jint>(parameters.size()));
  for (jint index = 0; index < types->length; ++index)
    types->set(index, resolveType(from, parameters[index]));
  return callStatic<Object *>(findMethodHandleType, resolveType(from, resultOf(descriptor)), types);
}

Object *resolveMethodHandle(Class &from, uint16_t index) {
  const ConstantPool &pool = from.file().pool;
  MethodHandleRef handle = pool.methodHandle(index);
  MemberRef member = pool.member(handle.member);
  Class &owner = resolveClass(from, member.owner);
  ConstantTag tag = pool.tag(handle.member);
  if (tag != ConstantTag::FieldRef && owner.isInterface() != (tag == ConstantTag::InterfaceMethodRef))
    raise("java/lang/IncompatibleClassChangeError", "Inconsistent constant pool data in classfile for class ",
          owner.name, ". Method '", member.name, member.descriptor, "' at index ", handle.member,
          " is CONSTANT_",
          owner.isInterface() ? "MethodRef and should be CONSTANT_InterfaceMethodRef"
                              : "InterfaceMethodRef and should be CONSTANT_MethodRef");
  Object *type = tag == ConstantTag::FieldRef ? resolveType(from, member.descriptor)
                                              : resolveMethodType(from, member.descriptor);
  return callStatic<Object *>(linkMethodHandleConstant, from.mirror(), jint{handle.kind}, owner.mirror(),
                              intern(member.name), type);
}

Object *resolveStaticArgument(Class &from, uint16_t index) {
  const ConstantPool &pool = from.file().pool;
  ConstantTag tag = pool.tag(index);
  switch (tag) {
  case ConstantTag::Integer:
  case ConstantTag::Float:
    return newBox(tag == ConstantTag::Float ? Type::Float : Type::Int, {.j = pool.bits32(index)});
  case ConstantTag::Long:
  case ConstantTag::Double:
    return newBox(tag == ConstantTag::Double ? Type::Double : Type::Long,
                  {.j = static_cast<jlong>(pool.bits64(index))});
  case ConstantTag::Class: return resolveClass(from, index).mirror();
  case ConstantTag::String: return intern(pool.text(index));
  default: return linkConstant(from, index);
  }
}

/// The parts of a Dynamic or InvokeDynamic constant, resolved in the order that the JVMS gives.
struct Bootstrap {
  Bootstrap(Class &from, uint16_t index) {
    const ClassFile &file = from.file();
    MemberRef site = file.pool.member(index);
    const BootstrapMethod &entry = file.bootstrapMethods[site.owner];
    method = linkConstant(from, entry.handle);
    name = intern(site.name);
    type = file.pool.tag(index) == ConstantTag::Dynamic ? resolveType(from, site.descriptor)
                                                        : resolveMethodType(from, site.descriptor);
    if (entry.arguments.empty())
      return;
    arguments = allocateObjectArray(objectClass.get(), static_cast<jint>(entry.arguments.size()));
    for (jint position = 0; position < arguments->length; ++position)
      arguments->set(position, resolveStaticArgument(from, entry.arguments[position]));
  }

  Object *method;
  String *name;
  Object *type;
  ObjectArray *arguments = nullptr;
};

Object *resolveDynamicConstant(Class &from, uint16_t index) {
  checkStackLimit(); // A constant may be among its own arguments.
  Bootstrap bootstrap(from, index);
  return callStatic<Object *>(linkDynamicConstant, from.mirror(), bootstrap.method, bootstrap.name,
                              bootstrap.type, bootstrap.arguments);
}

/// Calls one of the JDK's linkers, which return a MemberName and put the appendix in their last argument.
template <class... Arguments>
Link linkThrough(const KnownMethod &method, Arguments... arguments) {
  ObjectArray *appendix = allocateObjectArray(objectClass.get(), 1);
  auto *invoker = callStatic<Object *>(method, arguments..., appendix);
  Link link{memberOf<Method>(*invoker), appendix->get(0)};
  link.keeper = link.target->holder->mirror();
  return link;
}

Link linkDynamicCall(Class &from, uint16_t index) {
  if (isJavacCallSite(from, index))
    if (Method *target = linkJavacCallSite(from, index))
      return {.target = target, .keeper = target->holder->mirror()};
  Bootstrap bootstrap(from, index);
  return linkThrough(linkCallSite, from.mirror(), bootstrap.method, bootstrap.name, bootstrap.type,
                     bootstrap.arguments);
}

Link linkPolymorphicCall(Class &from, uint16_t index) {
  Method &declaration = resolveMethod(from, index, Opcode::InvokeVirtual);
  Object *type = resolveMethodType(from, from.file().pool.member(index).descriptor);
  return linkThrough(linkMethod, from.mirror(), static_cast<jint>(HandleBehavior::InvokeVirtual),
                     declaration.holder->mirror(), intern(declaration.name), type);
}

LinkKey keyOfCall(const Method &caller, const Instruction &call) {
  return call.opcode == Opcode::InvokeDynamic ? keyOfInstruction(caller, call.offset)
                                              : keyOfConstant(call.index);
}

} // namespace

LinkedCall linkCall(Method &caller, uint32_t bytecodeIndex) {
  Class &from = *caller.holder;
  Instruction call = decodeInstruction(caller.bytecode()->bytes, bytecodeIndex);
  Link link = linkOnce(from, keyOfCall(caller, call), [&] {
    return call.opcode == Opcode::InvokeDynamic ? linkDynamicCall(from, call.index)
                                                : linkPolymorphicCall(from, call.index);
  });
  return {link.target, link.value};
}

std::optional<LinkedCall> peekLinkedCall(Method &caller, uint32_t bytecodeIndex) {
  Instruction call = decodeInstruction(caller.bytecode()->bytes, bytecodeIndex);
  std::optional<Link> link = findLink(*caller.holder, keyOfCall(caller, call));
  if (!link || link->hasFailed)
    return std::nullopt;
  return LinkedCall{link->target, link->value};
}

Object *linkConstant(Class &from, uint16_t index) {
  auto resolve = [&]() -> Link {
    const ConstantPool &pool = from.file().pool;
    if (pool.tag(index) == ConstantTag::MethodType)
      return {.value = resolveMethodType(from, pool.text(index))};
    if (pool.tag(index) == ConstantTag::MethodHandle)
      return {.value = resolveMethodHandle(from, index)};
    return {.value = resolveDynamicConstant(from, index)};
  };
  return linkOnce(from, keyOfConstant(index), resolve).value;
}

std::optional<Object *> peekLinkedConstant(Class &from, uint16_t index) {
  std::optional<Link> link = findLink(from, keyOfConstant(index));
  return link && !link->hasFailed ? std::optional(link->value) : std::nullopt;
}

} // namespace jaot
