#include "runtime/loader/BuiltInLoaders.h"

#include "runtime/boot/Boot.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/heap/Strings.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Messages.h"
#include "runtime/store/Jimage.h"
#include "runtime/store/Store.h"
#include "runtime/support/Concat.h"

#include <algorithm>
#include <set>

namespace jaot {
namespace {

constexpr LoaderKind builtInKinds[] = {LoaderKind::Bootstrap, LoaderKind::Platform, LoaderKind::Application};

constinit KnownMethod
    findLoadedModule("jdk/internal/loader/BuiltinClassLoader", "findLoadedModule",
                     "(Ljava/lang/String;)Ljdk/internal/loader/BuiltinClassLoader$LoadedModule;");
constinit KnownMethod codeSourceUrl("jdk/internal/loader/BuiltinClassLoader$LoadedModule", "codeSourceURL");
constinit KnownMethod newCodeSource("java/security/CodeSource", "<init>",
                                    "(Ljava/net/URL;[Ljava/security/CodeSigner;)V");
constinit KnownMethod getProtectionDomain("java/security/SecureClassLoader", "getProtectionDomain");

/// The module in which delegation would end. The platform loader sees the application loader's named modules.
Module &moduleToSearch(Loader &initiating, std::string_view name) {
  if (initiating.kind != LoaderKind::Bootstrap)
    for (LoaderKind kind : builtInKinds)
      if (const Loader *loader = builtInLoader(kind))
        if (const Package *package = findPackage(*loader, packageNameOf(name)))
          return *package->module;
  return moduleOfClassName(initiating, name);
}

Object *protectionDomainOfJdkClass(Module &module, std::string_view name) {
  Object *classLoader = classLoaderOf(*module.loader);
  if (!classLoader)
    return nullptr;
  if (module.protectionDomain)
    return module.protectionDomain.get();
  auto *loadedModule = callExactly<Object *>(findLoadedModule.get(), classLoader, newString(withDots(name)));
  if (!loadedModule)
    return nullptr;
  Object *source =
      construct(newCodeSource, callExactly<Object *>(codeSourceUrl.get(), loadedModule), nullptr);
  auto *domain = callExactly<Object *>(getProtectionDomain.get(), classLoader, source);
  module.protectionDomain = Handle::make(domain);
  return domain;
}

} // namespace

Class *loadStoredClass(Loader &builtIn, std::string_view name) {
  if (Class *own = findInitiatedClass(builtIn, name))
    return own;
  Module &module = moduleToSearch(builtIn, name);
  Loader &definer = *module.loader;
  if (Class *loaded = findInitiatedClass(definer, name))
    return loaded;
  if (!module.isJdk && definer.kind != LoaderKind::Application)
    return nullptr;
  std::optional<std::vector<uint8_t>> bytes = findStoredClass(name, module.isJdk);
  if (!bytes)
    return nullptr;
  return &defineClass(definer, {.bytes = *bytes,
                                .expectedName = name,
                                .source = module.location.text ? module.location.view() : "class store",
                                .protectionDomain = module.isJdk ? protectionDomainOfJdkClass(module, name)
                                                                 : prepareProgramClass(name),
                                .inStore = true});
}

Class *peekStoredClass(Loader &builtIn, std::string_view name) {
  Class *own = findInitiatedClass(builtIn, name);
  return own ? own : findInitiatedClass(*moduleToSearch(builtIn, name).loader, name);
}

Class *claimStoredClass(Loader &loader, std::string_view name, std::span<const uint8_t> bytes) {
  Class *klass = loader.kind == LoaderKind::Application ? findInitiatedClass(loader, name) : nullptr;
  if (!klass || !klass->inStore || !std::ranges::equal(klass->file().bytes, bytes))
    return nullptr;
  static auto &claimed = *new std::set<const Class *>;
  std::lock_guard lock(loaderMutex);
  return claimed.insert(klass).second ? klass : nullptr;
}

std::string explainAbsence(std::string_view name) {
  std::string_view module = jdkModuleOfPackage(packageNameOf(name));
  if (module.empty() || Jimage(jdkImage().data()).find(module, "module-info.class"))
    return {};
  return concat(" (its module is not in this executable; build it with --add-modules ", module, ')');
}

Class *findAmongBuiltInLoaders(std::string_view name) {
  for (LoaderKind kind : builtInKinds)
    if (const Loader *loader = builtInLoader(kind))
      if (Class *klass = loader->classes.find(name))
        return klass;
  return nullptr;
}

} // namespace jaot
