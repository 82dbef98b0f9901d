// Tells the booted JDK about one program: what `java` learns from its command line.
#include "runtime/boot/BootState.h"
#include "runtime/boot/Options.h"
#include "runtime/heap/Strings.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Module.h"
#include "runtime/natives/io/SystemCalls.h"
#include "runtime/store/Store.h"

#include <algorithm>

namespace jaot {
namespace {

constinit KnownClass stringClass{"java/lang/String"};
constinit KnownMethod addEntry{"java/lang/ProgramEntry", "add"};
constinit KnownMethod prepareClass{"java/lang/ProgramEntry", "prepare"};
constinit KnownMethod addExplicitModule{"jdk/internal/module/ProgramModules", "addExplicit"};
constinit KnownMethod addAutomaticModule{"jdk/internal/module/ProgramModules", "addAutomatic"};
constinit KnownMethod rebuildBootLayer{"java/lang/BootLayer", "rebuild"};
constinit KnownMethod domainOf{"java/security/SecureClassLoader", "getProtectionDomain"};
constinit KnownMethod exportOrOpen{"jdk/internal/module/ModuleBootstrap", "exportOrOpen"};
constinit KnownMethod enableNativeAccess{"jdk/internal/module/ModuleBootstrap", "enableNativeAccess"};

ObjectArray *newStrings(std::span<const std::string> texts) {
  ObjectArray *array = allocateObjectArray(stringClass.get(), static_cast<jint>(texts.size()));
  for (jint index = 0; index < array->length; ++index)
    array->set(index, newString(texts[index]));
  return array;
}

std::vector<std::string> moduleOptionsOf(const ProgramDescription &program) {
  std::vector<std::string> options;
  auto add = [&](std::string_view prefix, std::span<const std::string> values) {
    for (const std::string &value : values)
      options.push_back(concat(prefix, value));
  };
  add("--add-opens=", program.addOpens);
  add("--add-exports=", program.addExports);
  add("--enable-native-access=", program.enableNativeAccess);
  return options;
}

std::vector<std::string> propertiesOf(const ProgramDescription &program) {
  std::string classPath;
  std::string modulePath;
  for (const PathEntry &entry : program.classPath) {
    std::string &path = entry.module ? modulePath : classPath;
    path += concat(path.empty() ? "" : ":", entry.path);
  }
  std::vector properties{concat("java.class.path=", classPath)};
  if (!modulePath.empty())
    properties.push_back(concat("jdk.module.path=", modulePath));
  if (!program.mainModule.empty())
    properties.push_back(concat("jdk.module.main=", program.mainModule));
  return properties;
}

void describeEntry(const PathEntry &entry) {
  String *path = newString(concat(entry.path, entry.isFolder ? "/" : ""));
  callStatic(addEntry, path, entry.module.has_value(), newByteArray(entry.manifest));
  if (!entry.module)
    return;
  const ModuleDescription &module = *entry.module;
  if (module.isAutomatic()) {
    callStatic(addAutomaticModule, path, newStrings(module.packages), newString(module.name),
               newString(module.version), newString(module.mainClass), newStrings(module.services));
  } else {
    callStatic(addExplicitModule, path, newStrings(module.packages),
               newByteArray(std::string(module.moduleInfo.begin(), module.moduleInfo.end())));
  }
}

/// JLS 12.1.4
Method *findMainMethod(Class &klass) {
  for (std::string_view descriptor : {"([Ljava/lang/String;)V", "()V"}) {
    if (Method *method = lookUpMethod(klass, "main", descriptor); method && !method->isPrivate())
      return method;
  }
  return nullptr;
}

BootError checkInstantiable(Class &klass) {
  if (klass.isAbstract())
    return concat("abstract class ", klass.externalName(), " has a main method that is not static");
  if (Method *constructor = klass.findMethod("<init>", "()V"); !constructor || constructor->isPrivate())
    return concat(
        "class ", klass.externalName(),
        " has a main method that is not static, so it needs a constructor that takes no arguments and "
        "is not private");
  return std::nullopt;
}

} // namespace

BootError checkVmOption(std::string_view option) {
  VmOptions scratch;
  return parseOption(option, scratch);
}

void applyModuleOption(std::string_view option) {
  auto value = [&] { return newString(option.substr(option.find('=') + 1)); };
  if (option.starts_with("--add-opens=") || option.starts_with("--add-exports="))
    callStatic(exportOrOpen, value(), option.starts_with("--add-opens="));
  else if (option.starts_with("--enable-native-access="))
    callStatic(enableNativeAccess, value());
}

BootError describeProgram(const ProgramDescription &program) {
  std::vector<std::string> moduleOptions = moduleOptionsOf(program);
  for (const std::string &option : moduleOptions) {
    if (BootError error = checkVmOption(option))
      return error;
  }
  currentVmOptions.enablePreview = std::ranges::count(program.vmOptions, "--enable-preview") > 0;
  currentVmOptions.verboseInitializers = std::ranges::count(program.vmOptions, "-verbose:init") > 0;
  bootState().processorLevel = program.processorLevel;
  bootState().options.assign(program.vmOptions);
  bootState().properties.assign(propertiesOf(program));

  for (const PathEntry &entry : program.classPath) {
    if (BootError error = tryJava([&] { describeEntry(entry); }))
      return concat(entry.path.substr(entry.path.rfind('/') + 1), ": invalid module: ", *error);
  }
  return tryJava([&] {
    callStatic(rebuildBootLayer, newStrings(program.jdkModules), newStrings(program.jdkRoots));
    std::ranges::for_each(moduleOptions, applyModuleOption);
  });
}

BootError chooseMainClass(std::string_view name) {
  std::string internalName(name);
  std::ranges::replace(internalName, '.', '/');
  Class *klass = nullptr;
  BootError error = tryJava([&] {
    klass = &loadClass(applicationLoader(), internalName);
    linkClass(*klass);
  });
  if (error)
    return concat("cannot find or load main class ", name, ": ", *error);
  Method *method = findMainMethod(*klass);
  if (!method)
    return concat("class ", name, " has no main method; define 'public static void main(String[] args)'");
  bootState().mainClass = klass;
  bootState().mainMethod = method;
  return method->isStatic() ? std::nullopt : checkInstantiable(*klass);
}

Object *prepareProgramClass(std::string_view name) {
  auto *source = callStatic<Object *>(prepareClass, static_cast<jint>(programClassOrigin(name)),
                                      newString(withDots(packageNameOf(name))));
  return callExactly<Object *>(domainOf.get(), classLoaderOf(applicationLoader()), source);
}

} // namespace jaot
