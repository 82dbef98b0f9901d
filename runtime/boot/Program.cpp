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

constinit KnownMethod addToClassPath{"jdk/internal/loader/ProgramClassPath", "add"};
constinit KnownMethod prepareClass{"jdk/internal/loader/ProgramClassPath", "prepare"};
constinit KnownMethod domainOf{"java/security/SecureClassLoader", "getProtectionDomain"};
constinit KnownMethod exportOrOpen{"jdk/internal/module/ModuleBootstrap", "exportOrOpen"};
constinit KnownMethod enableNativeAccess{"jdk/internal/module/ModuleBootstrap", "enableNativeAccess"};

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

std::string joinPaths(std::span<const PathEntry> entries) {
  std::string joined;
  for (const PathEntry &entry : entries)
    joined += concat(joined.empty() ? "" : ":", entry.path);
  return joined;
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
  bootState().processorLevel = program.processorLevel;
  bootState().options.assign(program.vmOptions);
  bootState().properties.assign(std::array{concat("java.class.path=", joinPaths(program.classPath))});

  for (const PathEntry &entry : program.classPath) {
    BootError error = tryJava([&] {
      callStatic(addToClassPath, newString(concat(entry.path, entry.isFolder ? "/" : "")),
                 newByteArray(entry.manifest));
    });
    if (error)
      return concat(entry.path.substr(entry.path.rfind('/') + 1), ": invalid manifest: ", *error);
  }
  return tryJava([&] { std::ranges::for_each(moduleOptions, applyModuleOption); });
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
