// What the JDK asks about the VM that it runs on.
#include "runtime/boot/NativeLocale.h"
#include "runtime/boot/Options.h"
#include "runtime/heap/Strings.h"
#include "runtime/natives/Native.h"
#include "runtime/natives/io/PlatformStrings.h"
#include "runtime/stack/StackWalker.h"

#include <cstdio>
#include <unistd.h>

namespace jaot {
namespace {

/// Decides the iteration order of Set.of and Map.of. The snapshot has such tables, so it can never change.
constexpr jlong collectionSalt = 0x2545'F491'4F6C'DD1D;

Object *latestUserDefinedLoader() {
  Object *loader = nullptr;
  walkStack([&](const JavaFrame &frame) {
    if (!frame.method->holder->isJdk())
      loader = classLoaderOf(*frame.method->holder->loader);
    return !loader;
  });
  return loader;
}

void warn(String *message) { std::fprintf(stderr, "jaot: warning: %s\n", toUtf8(nonNull(message)).c_str()); }

} // namespace

JAOT_NATIVES("jdk/internal/misc/VM", native<[] {}>("initialize"),
             native<latestUserDefinedLoader>("latestUserDefinedLoader0"),
             native<[] { return newPlatformStrings(givenOptions()); }>("getRuntimeArguments"),
             native<[]() -> jlong { return getuid(); }>("getuid"),
             native<[]() -> jlong { return geteuid(); }>("geteuid"),
             native<[]() -> jlong { return getgid(); }>("getgid"),
             native<[]() -> jlong { return getegid(); }>("getegid"));

JAOT_NATIVES("jdk/internal/misc/Machine", native<[] { return vmOptions().isBuildTime; }>("isBuildTime"),
             native<[] { return newString(nativeEncoding()); }>("nativeEncoding"), native<warn>("warn"));

// HotSpot's class data sharing is neither in use nor being dumped.
JAOT_NATIVES("jdk/internal/misc/CDS", native<[]() -> jint { return 0; }>("getCDSConfigStatus"),
             native<[](Mirror *) {}>("initializeFromArchive"),
             native<[] { return collectionSalt; }>("getRandomSeedForDumping"));

JAOT_NATIVES("jdk/internal/misc/PreviewFeatures",
             native<[] { return vmOptions().enablePreview; }>("isPreviewEnabled"));

JAOT_NATIVES("jdk/internal/vm/VMSupport", native<[] { return newString("/tmp"); }>("getVMTemporaryDirectory"),
             native<[](Object *properties) { return properties; }>("initAgentProperties"));

} // namespace jaot
