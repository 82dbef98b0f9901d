// jdk.internal.loader's native libraries: shared ones, the JDK's own, and those inside the executable.
#include "jni/JniThread.h"
#include "jni/LinkedCode.h"
#include "runtime/boot/PackedPages.h"
#include "runtime/heap/Strings.h"
#include "runtime/natives/Native.h"
#include "runtime/natives/io/PlatformStrings.h"

#include <algorithm>
#include <cerrno>
#include <cfenv>
#include <cstdio>
#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <gnu/lib-names.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

extern "C" [[gnu::weak]] const jaot::jni::LinkedCode jaotLinkedCode;

namespace jaot::jni {
namespace {

/// Their natives are the VM's own, so there is nothing to load.
constexpr std::string_view jdkLibraries[] = {
    "extnet", "fallbackLinker", "jaas", "java", "jimage", "management", "management_ext", "net",
    "nio",    "prefs",          "rmi",  "zip"};

/// Those of java.desktop. They pass for loaded, so that classes such as Color and BufferedImage, which ask
/// for one but never call it, can be used.
constexpr std::string_view desktopLibraries[] = {"awt",    "fontmanager", "freetype",  "javajpeg",
                                                 "jsound", "lcms",        "mlib_image"};

/// What Linker.defaultLookup searches. The JDK's only stands for libc and libm, and the latter brings the
/// former.
constexpr std::string_view systemLookup = "syslookup";

// Any other handle is dlopen's.
constexpr jlong jdkHandle = 1;
constexpr jlong linkedHandle = 2;

constexpr std::string_view unsatisfiedLink = "java/lang/UnsatisfiedLinkError";

std::span<const LinkedLibrary> linkedLibraries() {
  return &jaotLinkedCode ? std::span(jaotLinkedCode.libraries, jaotLinkedCode.libraryCount)
                         : std::span<const LinkedLibrary>();
}

const LinkedLibrary *findLinkedLibrary(std::string_view name) {
  auto found =
      std::ranges::find_if(linkedLibraries(), [&](const auto &library) { return library.name == name; });
  return found == linkedLibraries().end() ? nullptr : &*found;
}

struct Opened {
  jlong handle = 0;
  std::string error; // If there is no handle.
};

Opened openShared(const std::string &path) {
  if (getauxval(AT_BASE) == 0)
    return {0,
            "an executable built with --static cannot load shared libraries; link the code in with --link"};
  unpackAllPages();
  Opened opened;
  // The library's constructors may call back through JNI_GetCreatedJavaVMs.
  callForeign([&] {
    // One built with -ffast-math has its constructor flush subnormal numbers to zero, which Java forbids.
    std::fenv_t arithmetic;
    std::fegetenv(&arithmetic);
    opened.handle = reinterpret_cast<jlong>(dlopen(path.c_str(), RTLD_LAZY));
    std::fesetenv(&arithmetic);
    if (!opened.handle)
      opened.error = dlerror();
  });
  return opened;
}

Opened openImage(const LinkedLibrary &library) {
  // dlopen takes only a path, and without /proc a file in memory has none.
  bool staysInMemory = access("/proc/self/fd", X_OK) == 0;
  const char *folder = std::getenv("TMPDIR");
  std::string path = concat(folder ? folder : P_tmpdir, "/lib", library.name, "-XXXXXX");
  int file = staysInMemory ? memfd_create(library.name, MFD_CLOEXEC) : mkostemp(path.data(), O_CLOEXEC);
  if (file < 0)
    return {0, concat("cannot make a file for it: ", std::strerror(errno))};
  if (staysInMemory)
    path = concat("/proc/self/fd/", file);
  bool isWritten = write(file, library.image, library.imageSize) == static_cast<ssize_t>(library.imageSize);
  Opened opened = isWritten ? openShared(path) : Opened{0, std::strerror(errno)};
  if (!staysInMemory)
    unlink(path.c_str());
  // The dynamic loader knows a library by its path, so no other file may get the number of one that it has.
  if (!opened.handle)
    close(file);
  return opened;
}

/// A carried library can need those carried before it, which the dynamic loader then knows by their sonames.
Opened openCarried(const LinkedLibrary &library) {
  Opened opened = openImage(library);
  if (opened.handle)
    return opened;
  for (const LinkedLibrary &earlier : std::span(linkedLibraries().data(), &library))
    if (earlier.image)
      openImage(earlier);
  return openImage(library);
}

void *findEntry(jlong handle, const std::string &name) {
  if (handle == jdkHandle)
    return nullptr;
  if (handle == linkedHandle)
    return findLinkedSymbol(name);
  void *entry = nullptr;
  whileSafe([&] { entry = dlsym(reinterpret_cast<void *>(handle), name.c_str()); });
  return entry;
}

void closeLibrary(jlong handle) {
  if (handle != jdkHandle && handle != linkedHandle)
    callForeign([&] { dlclose(reinterpret_cast<void *>(handle)); });
}

/// JNI_OnLoad or JNI_OnUnload, which in the executable's own code end in the library's name.
template <class Result>
auto findHook(jlong handle, std::string_view hook, std::string_view library) {
  std::string name = handle == linkedHandle ? concat(hook, '_', library) : std::string(hook);
  return reinterpret_cast<Result (*)(JavaVM *, void *)>(findEntry(handle, name));
}

jint runOnLoad(jlong handle, const std::string &name) {
  jint version = JNI_VERSION_1_1;
  if (auto *onLoad = findHook<jint>(handle, "JNI_OnLoad", name))
    callForeign([&] { version = onLoad(&javaVm(), nullptr); });
  if (!isSupportedVersion(version)) {
    char text[sizeof "0x00000000"];
    std::snprintf(text, sizeof text, "0x%08X", static_cast<unsigned>(version));
    raise(unsatisfiedLink, "unsupported JNI version ", text, " required by ", name);
  }
  return version;
}

Opened openBuiltIn(std::string_view name) {
  if (name == systemLookup)
    return openShared(LIBM_SO);
  const LinkedLibrary *library = findLinkedLibrary(name);
  if (library && library->image)
    return openCarried(*library);
  return {library ? linkedHandle : jdkHandle};
}

bool load(Object *library, String *javaName, bool isBuiltIn, bool throwsOnFailure) {
  constexpr const char *holder = "jdk/internal/loader/NativeLibraries$NativeLibraryImpl";
  static constinit KnownField<jlong> handleField(holder, "handle");
  static constinit KnownField<jint> versionField(holder, "jniVersion");
  std::string name = toPlatformString(javaName);
  Opened opened = isBuiltIn ? openBuiltIn(name) : openShared(name);
  if (!opened.handle) {
    if (throwsOnFailure)
      raise(unsatisfiedLink, name, ": ", opened.error);
    return false;
  }
  if (Object *failure = catchJava([&] { versionField.set(*library, runOnLoad(opened.handle, name)); })) {
    closeLibrary(opened.handle);
    raise(*failure);
  }
  handleField.set(*library, opened.handle);
  return true;
}

void unload(String *name, bool /*isBuiltIn*/, jlong handle) {
  if (auto *onUnload = findHook<void>(handle, "JNI_OnUnload", toPlatformString(name)))
    callForeign([&] { onUnload(&javaVm(), nullptr); });
  closeLibrary(handle);
}

String *findBuiltIn(String *fileName) {
  constexpr std::string_view prefix = "lib";
  constexpr std::string_view suffix = ".so";
  std::string file = toUtf8(nonNull(fileName));
  if (!file.starts_with(prefix) || !file.ends_with(suffix))
    return nullptr;
  std::string name = file.substr(prefix.size(), file.size() - prefix.size() - suffix.size());
  bool isBuiltIn = name == systemLookup || findLinkedLibrary(name) ||
                   std::ranges::count(jdkLibraries, name) || std::ranges::count(desktopLibraries, name);
  return isBuiltIn ? newString(name) : nullptr;
}

bool loadRaw(Object *library, String *path) {
  static constinit KnownField<jlong> handleField(
      "jdk/internal/loader/RawNativeLibraries$RawNativeLibraryImpl", "handle");
  jlong handle = openShared(toPlatformString(path)).handle;
  handleField.set(*library, handle);
  return handle != 0;
}

} // namespace

void *findLinkedSymbol(std::string_view name) {
  if (&jaotLinkedCode)
    for (const LinkedSymbol &symbol : std::span(jaotLinkedCode.symbols, jaotLinkedCode.symbolCount))
      if (symbol.name == name)
        return symbol.address;
  return nullptr;
}

JAOT_NATIVES("jdk/internal/loader/NativeLibraries", native<load>("load"), native<unload>("unload"),
             native<findBuiltIn>("findBuiltinLib"));
JAOT_NATIVES("jdk/internal/loader/RawNativeLibraries", native<loadRaw>("load0"),
             native<[](String *, jlong handle) { closeLibrary(handle); }>("unload0"));
JAOT_NATIVES("jdk/internal/loader/NativeLibrary", native<[](jlong handle, String *name) {
               return reinterpret_cast<jlong>(findEntry(handle, toModifiedUtf8(nonNull(name))));
             }>("findEntry0"));

} // namespace jaot::jni
