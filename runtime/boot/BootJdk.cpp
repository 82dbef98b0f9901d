// Takes a new VM through the JDK's three phases of initialization.
#include "runtime/boot/BootState.h"
#include "runtime/boot/Options.h"
#include "runtime/boot/Purity.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/loader/Loader.h"
#include "runtime/threads/Exceptions.h"
#include "runtime/threads/Lifecycle.h"

#include <unistd.h>

namespace jaot {
namespace {

constinit KnownMethod initPhase1{"java/lang/System", "initPhase1"};
constinit KnownMethod bootModules{"jdk/internal/module/ModuleBootstrap", "boot"};
constinit KnownField<Object *> bootLayer{"java/lang/System", "bootLayer"};
constinit KnownMethod setInitLevel{"jdk/internal/misc/VM", "initLevel", "(I)V"};
constinit KnownMethod initPhase3{"java/lang/System", "initPhase3"};
constinit KnownMethod platformClassLoader{"jdk/internal/loader/ClassLoaders", "platformClassLoader"};
constinit KnownMethod appClassLoader{"jdk/internal/loader/ClassLoaders", "appClassLoader"};

constexpr jint moduleSystemLevel = 2;

void initialize(std::initializer_list<std::string_view> names) {
  for (std::string_view name : names)
    initializeClass(loadClass(bootLoader(), name));
}

void setUnsafeConstants() {
  constexpr const char *holder = "jdk/internal/misc/UnsafeConstants";
  initialize({holder}); // Its initializer writes zeros, so it must come first.
  KnownField<jint>(holder, "ADDRESS_SIZE0").setStatic(sizeof(void *));
  KnownField<jint>(holder, "PAGE_SIZE").setStatic(getpagesize());
  KnownField<jboolean>(holder, "UNALIGNED_ACCESS").setStatic(true);
}

// The JDK's initializers have cycles, and are written for this order.
void runPhases() {
  initialize({"java/lang/String"});
  setUnsafeConstants();
  initialize({"java/lang/System", "java/lang/Class"});
  createMainThreadObject();
  initialize({"java/lang/Module", "java/lang/reflect/Method", "java/lang/ref/Reference"});
  callStatic(initPhase1);
  initialize({"java/lang/invoke/MethodHandle", "java/lang/invoke/MemberName",
              "java/lang/invoke/MethodHandleNatives"});
  // initPhase2 does just this, but would report a failure on a stream that does not exist yet.
  bootLayer.setStatic(callStatic<Object *>(bootModules));
  callStatic(setInitLevel, moduleSystemLevel);
  callStatic(initPhase3);
  // The VM learns of a loader when it first sees its object.
  platformLoader();
  applicationLoader();
}

} // namespace

BootError bootJdk() {
  currentVmOptions.isBuildTime = true;
  initializeMetadata(MetadataMode::Fresh);
  initializeHeap();
  attachMainThread();
  loadCoreClasses();
  if (BootError error = tryJava([] { runPhases(); }))
    return concat("the JDK does not boot: ", *error);
  markLateFields();
  return std::nullopt;
}

Loader &platformLoader() { return loaderOf(callStatic<Object *>(platformClassLoader)); }
Loader &applicationLoader() { return loaderOf(callStatic<Object *>(appClassLoader)); }

} // namespace jaot
