// An executable from its first instruction to its last: what the `java` launcher and the VM's start do.
#include "runtime/boot/BootState.h"
#include "runtime/boot/Exit.h"
#include "runtime/boot/NativeLocale.h"
#include "runtime/boot/Options.h"
#include "runtime/boot/Processor.h"
#include "runtime/heap/Strings.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/loader/Tracing.h"
#include "runtime/natives/io/PlatformStrings.h"
#include "runtime/natives/process/Resources.h"
#include "runtime/support/Clock.h"
#include "runtime/threads/Crash.h"
#include "runtime/threads/Exceptions.h"
#include "runtime/threads/Lifecycle.h"
#include "runtime/threads/Signals.h"

#include <algorithm>
#include <cstdio>

namespace jaot {
namespace {

constinit KnownMethod startDescriptors{"java/io/FileDescriptor", "start"};
constinit KnownMethod startSystem{"java/lang/System", "start"};
constinit KnownMethod runShutdownHooks{"java/lang/Shutdown", "shutdown"};

constinit std::span<char *const> arguments;
constinit int64_t startTime = 0;

void startJdk() {
  bool hasDefinitions =
      std::ranges::any_of(givenOptions(), [](std::string_view option) { return option.starts_with("-D"); });
  callStatic(startDescriptors);
  callStatic(startSystem, newString(nativeEncoding()), hasDefinitions);
  std::ranges::for_each(givenOptions(), applyModuleOption);
}

void callMain() {
  Class &klass = *bootState().mainClass;
  Method &main = *bootState().mainMethod;
  // A main method without parameters ignores the extra argument.
  ObjectArray *strings = newPlatformStrings(std::vector<std::string>(arguments.begin(), arguments.end()));
  initializeClass(klass);
  if (main.isStatic())
    return callExactly(main, strings);
  Object *instance = allocateInstance(klass);
  callExactly(*klass.findMethod("<init>", "()V"), instance);
  callExactly(selectMethod(klass, main), instance, strings);
}

[[noreturn]] void run() {
  initializeHeap();
  attachMainThread();
  bindMainThreadObject();
  installThreadDumpSignal();
  traceSnapshotClasses();
  if (BootError error = tryJava([] { startJdk(); })) {
    std::fprintf(stderr, "Error occurred during initialization of VM\n%s\n", error->c_str());
    exitVm(EXIT_FAILURE);
  }
  Object *uncaught = catchJava(callMain);
  int status = uncaught ? EXIT_FAILURE : EXIT_SUCCESS;
  finishMainThread(uncaught);
  catchJava([] { callStatic(runShutdownHooks); });
  exitVm(status);
}

} // namespace

std::span<char *const> programArguments() { return arguments; }

int64_t uptimeNanoseconds() { return nanosecondsOf(CLOCK_MONOTONIC) - startTime; }

extern "C" int jaotMain(int argc, char **argv) {
  startTime = nanosecondsOf(CLOCK_MONOTONIC);
  if (argc > 0)
    arguments = {argv + 1, argv + argc};
  installCrashHandler(); // It also unpacks pages of the snapshot.
  initializeMetadata(MetadataMode::RunTime);
  if (processorLevel() < bootState().processorLevel) {
    std::fprintf(stderr, "Error: this program needs an x86-64-v%u processor, and this one is x86-64-v%u\n",
                 bootState().processorLevel, processorLevel());
    return EXIT_FAILURE;
  }
  if (BootError error = adoptOptions(bootState().options.get())) {
    std::fprintf(stderr, "Error: JAOT_OPTIONS: %s\n", error->c_str());
    return EXIT_FAILURE;
  }
  chooseNativeLocale();
  prepareProcessForIo();
  runOnMainStack([] { run(); });
  return EXIT_FAILURE;
}

} // namespace jaot
