// Holds the tables of natives against the native methods of the JDK's own classes, patches applied.
#include "compiler/support/Files.h"
#include "runtime/boot/NamePatterns.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/natives/Native.h"
#include "runtime/natives/NativeLookup.h"
#include "runtime/store/Jimage.h"
#include "runtime/store/Store.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace jaot {
namespace {

/// Every native method of these is implemented or excused.
constexpr std::string_view coveredModules[] = {"java.base", "java.management",   "java.prefs",
                                               "java.rmi",  "jdk.security.auth", "jdk.management",
                                               "jdk.net"};

struct Excuse {
  std::string_view reason;
  std::vector<std::string_view> methods; // Patterns over "class.method".
};

const Excuse excuses[] = {
    {"Signature-polymorphic, so linked at each call site.",
     {"java/lang/invoke/MethodHandle.*", "java/lang/invoke/VarHandle.*"}},
    {"Nothing in the JDK calls it.", {"sun/nio/ch/IOUtil.randomBytes"}},
    {"A patch replaces their callers.",
     {"com/sun/management/internal/Flag.*",
      "jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor.*",
      "jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor.*"}},
    {"The machine-code stubs of HotSpot's linker; the one over libffi is used instead.",
     {"jdk/internal/foreign/abi/NativeEntryPoint.*", "jdk/internal/foreign/abi/Upcall*",
      "jdk/internal/vm/ForeignLinkerSupport.*"}},
    {"Called only when HotSpot writes or maps a class archive.",
     {"java/lang/invoke/LambdaProxyClassArchive.*", "jdk/internal/misc/CDS.defineArchivedModules",
      "jdk/internal/misc/CDS.dump*", "jdk/internal/misc/CDS.logLambdaFormInvoker",
      "jdk/internal/misc/CDS.needsClassInitBarrier0"}},
    {"Optional parts of the MXBeans, which the VM declares unsupported.",
     {"com/sun/management/internal/DiagnosticCommandImpl.*",
      "sun/management/ThreadImpl.resetContentionTimes0",
      "sun/management/ThreadImpl.setThreadContentionMonitoringEnabled0",
      "sun/management/VMManagementImpl.getTotalCompileTime"}},
    {"HotSpot's own counters, which no exported package shows.",
     {"jdk/internal/perf/Perf.attach0", "jdk/internal/perf/Perf.detach", "sun/management/HotspotThread.*",
      "sun/management/VMManagementImpl.getClass*", "sun/management/VMManagementImpl.getInitializedClassCount",
      "sun/management/VMManagementImpl.getLoadedClassSize",
      "sun/management/VMManagementImpl.getMethodDataSize", "sun/management/VMManagementImpl.getSafepoint*",
      "sun/management/VMManagementImpl.getTotalApplicationNonStoppedTime",
      "sun/management/VMManagementImpl.getTotalSafepointTime",
      "sun/management/VMManagementImpl.getUnloadedClassSize"}},
    {"For Windows.", {"com/sun/security/auth/module/NTSystem.*"}},
    {"Linux has dropped the Sockets Direct Protocol.", {"sun/net/sdp/SdpSupport.*"}},
    {"Called only once DefaultProxySelector.init has found GNOME's settings.",
     {"sun/net/spi/DefaultProxySelector.getSystemProxies"}},
};

struct JdkNative {
  std::string_view module;
  std::string name; // "class.method"
  std::string descriptor;
  const NativeMethod *entry;
  bool needsNoEntry;
};

std::vector<JdkNative> listJdkNatives() {
  useStore(mapFile(JAOT_PACK_DIR "/jdk.store").data());
  std::set<std::string_view> classesWithTables;
  for (const NativeClass *table : nativeClasses())
    classesWithTables.insert(table->name);

  std::vector<JdkNative> natives;
  Jimage(jdkImage().data()).forEachResource([&](JimageResource &resource) {
    constexpr std::string_view suffix = ".class";
    if (!resource.path.ends_with(suffix) || resource.path == "module-info.class")
      return;
    std::string name = resource.path.substr(0, resource.path.size() - suffix.size());
    if (!std::ranges::count(coveredModules, resource.module) && !classesWithTables.contains(name))
      return;
    std::unique_ptr<ClassFile> file = parseClassFile(findJdkClass(name).value(), true);
    for (const MethodInfo &method : file->methods) {
      if (!(method.access & Access::Native))
        continue;
      std::string shape = method.access & Access::Static ? "" : "L";
      auto append = [&](std::string_view type) { shape += static_cast<char>(typeOfDescriptor(type[0])); };
      append(forEachParameter(method.descriptor, append));
      natives.push_back({resource.module, concat(name, '.', method.name), std::string(method.descriptor),
                         findNativeEntry(name, method.name, method.descriptor, shape),
                         isEmptyByDefault(method.name)});
    }
  });
  return natives;
}

const std::vector<JdkNative> &jdkNatives() {
  static const std::vector<JdkNative> natives = listJdkNatives();
  return natives;
}

bool isMissing(const JdkNative &method) {
  return std::ranges::count(coveredModules, method.module) && !method.entry && !method.needsNoEntry;
}

TEST(JdkNatives, EachIsImplementedOrExcused) {
  ASSERT_GT(jdkNatives().size(), 600U);
  for (const JdkNative &method : jdkNatives()) {
    bool isExcused = std::ranges::any_of(
        excuses, [&](const Excuse &excuse) { return matchesPatterns(excuse.methods, method.name); });
    EXPECT_TRUE(!isMissing(method) || isExcused)
        << method.name << method.descriptor << " has no entry of its shape";
  }
}

TEST(JdkNatives, EachEntryServesAMethod) {
  for (const NativeClass *table : nativeClasses())
    for (const NativeMethod &entry : table->methods)
      EXPECT_TRUE(std::ranges::count(jdkNatives(), &entry, &JdkNative::entry))
          << table->name << '.' << entry.name << " with the shape " << entry.shape << " is never bound";
}

TEST(JdkNatives, EachExcuseIsNeeded) {
  for (const Excuse &excuse : excuses)
    for (std::string_view pattern : excuse.methods)
      EXPECT_TRUE(std::ranges::any_of(jdkNatives(),
                                      [&](const JdkNative &method) {
                                        return isMissing(method) &&
                                               matchesPatterns({&pattern, 1}, method.name);
                                      }))
          << pattern << " excuses nothing: " << excuse.reason;
}

} // namespace
} // namespace jaot
