#include "runtime/invoke/javac/Site.h"

#include "runtime/invoke/Sites.h"
#include "runtime/loader/Access.h"
#include "runtime/loader/Known.h"
#include "runtime/loader/Loading.h"
#include "runtime/threads/Exceptions.h"

#include <algorithm>

namespace jaot {
namespace {

constexpr std::string_view targetName = "call$site";

struct Bootstrap {
  std::string_view holder;
  std::string_view name;
  Method *(*link)(const JavacSite &);
};

constexpr Bootstrap bootstraps[] = {
    {"java/lang/invoke/LambdaMetafactory", "metafactory", linkLambda},
    {"java/lang/invoke/LambdaMetafactory", "altMetafactory", linkLambdaWithFlags},
    {"java/lang/invoke/StringConcatFactory", "makeConcat", linkConcatenation},
    {"java/lang/invoke/StringConcatFactory", "makeConcatWithConstants", linkConcatenationWithConstants},
    {"java/lang/runtime/ObjectMethods", "bootstrap", linkRecordMethod},
    {"java/lang/runtime/SwitchBootstraps", "typeSwitch", linkTypeSwitch},
    {"java/lang/runtime/SwitchBootstraps", "enumSwitch", linkEnumSwitch},
};

const Bootstrap *findBootstrap(const ClassFile &file, uint16_t index) {
  if (file.pool.tag(index) != ConstantTag::InvokeDynamic)
    return nullptr;
  auto method = staticMethodOf(file.pool, file.bootstrapMethods[file.pool.member(index).owner].handle);
  if (!method)
    return nullptr;
  for (const Bootstrap &bootstrap : bootstraps)
    if (bootstrap.name == method->name && bootstrap.holder == file.pool.text(method->owner))
      return &bootstrap;
  return nullptr;
}

/// Whether initializing the class would run the initializer of a superinterface (JVMS 5.5, step 7).
bool wouldInitializeInterface(const Class &klass) {
  return std::ranges::any_of(klass.interfaces, [](const Class *interface) {
    return (interface->declaresDefaults && interface->hasInitializer && !interface->isInitialized()) ||
           wouldInitializeInterface(*interface);
  });
}

} // namespace

std::optional<MemberRef> staticMethodOf(const ConstantPool &pool, uint16_t handle) {
  if (pool.tag(handle) != ConstantTag::MethodHandle ||
      HandleReference{pool.methodHandle(handle).kind} != HandleReference::InvokeStatic)
    return std::nullopt;
  return pool.member(pool.methodHandle(handle).member);
}

ClassWriter JavacSite::newClass(std::string_view kind) const {
  return ClassWriter(concat(host.file().name(), "$$", kind));
}

void JavacSite::addTarget(ClassWriter &writer, std::string_view descriptor,
                          FunctionRef<void(CodeWriter &)> writeBody) {
  writer.addMethod(Access::Private | Access::Static | Access::Synthetic, targetName, descriptor, writeBody);
}

Method *JavacSite::define(ClassWriter &writer) const {
  static constinit KnownField<Object *> protectionDomain("java/lang/Class", "protectionDomain");
  std::optional<std::vector<uint8_t>> bytes = writer.finish();
  if (!bytes)
    return nullptr;
  Class &klass = defineClass(*host.loader, {.bytes = *bytes,
                                            .protectionDomain = protectionDomain.get(*host.mirror()),
                                            .isHidden = true,
                                            .isTrusted = true,
                                            .nestHost = &nestHostOf(host)});
  // This puts a lambda's one instance in the snapshot, and spares compiled code the check.
  if (!wouldInitializeInterface(klass))
    initializeClass(klass);
  return klass.findMethod(targetName);
}

bool isJavacCallSite(Class &from, uint16_t index) { return findBootstrap(from.file(), index) != nullptr; }

Method *linkJavacCallSite(Class &from, uint16_t index) {
  static constinit KnownClass linkageError("java/lang/LinkageError");
  const ClassFile &file = from.file();
  const Bootstrap *bootstrap = findBootstrap(file, index);
  if (!bootstrap)
    return nullptr;
  MemberRef call = file.pool.member(index);
  JavacSite site{from, file.pool, call.name, call.descriptor, file.bootstrapMethods[call.owner].arguments};
  Method *target = nullptr;
  Object *failure = catchJava([&] { target = bootstrap->link(site); });
  if (failure && !failure->klass->isSubtypeOf(linkageError.get()))
    raise(*failure);
  return target;
}

} // namespace jaot
