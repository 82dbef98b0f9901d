#include "compiler/driver/LoadClasses.h"

#include "compiler/support/Diagnostics.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/heap/Strings.h"
#include "runtime/loader/Known.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Messages.h"
#include "runtime/store/Store.h"
#include "runtime/threads/Exceptions.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace jaot {
namespace {

constinit KnownField<String *> detailMessage{"java/lang/Throwable", "detailMessage"};

constexpr size_t mostBrokenClassesShown = 3;
constexpr size_t mostAbsentClassesShown = 3;

struct LoadResult {
  Class *klass = nullptr; // Null if it failed.
  std::string errorClass;
  std::string message;

  bool lacksClass() const { return errorClass == "java.lang.NoClassDefFoundError" && !isMisplaced(); }
  bool isMisplaced() const { return message.contains("wrong name"); }
  std::string describe() const {
    return concat(errorClass, ": ", llvm::StringRef(message).split('\n').first);
  }

  std::string_view advice() const {
    if (lacksClass())
      return "add the jar that defines it to --class-path";
    if (isMisplaced())
      return "the class path must name the folder where its package's folders begin";
    if (errorClass == "java.lang.UnsupportedClassVersionError")
      return "compile it with javac --release 25 or older";
    return "compile it again, against the libraries on this class path";
  }
};

LoadResult loadAndLink(Loader &loader, std::string_view name) {
  Class *klass = nullptr;
  Object *error = catchJava([&] {
    klass = &loadClass(loader, name);
    linkClass(*klass);
  });
  if (!error)
    return {klass};
  String *message = detailMessage.get(*error);
  return {nullptr, error->klass->externalName(), message ? toUtf8(*message) : ""};
}

std::string describeClass(const ClassPath &classPath, std::string_view name) {
  auto found = classPath.classes().find(name);
  return found == classPath.classes().end() ? withDots(name) : classPath.describe(found->second);
}

} // namespace

void loadMainClass(const Application &application) {
  std::string file = describeClass(application.classPath, application.mainClass);
  LoadResult result = loadAndLink(applicationLoader(), application.mainClass);
  if (!result.klass)
    fail(file, ": ", result.errorClass, ": ", llvm::StringRef(result.message).rtrim(), note, result.advice());
  if (BootError error = chooseMainClass(withDots(application.mainClass)))
    fail(file, ": ", *error);
}

LoadedClasses loadProgramClasses(const ClassPath &classPath, const std::vector<std::string> &jdkClasses) {
  LoadedClasses loaded;
  size_t brokenCount = 0;
  for (const auto &[name, location] : classPath.classes()) {
    if (findJdkClass(name))
      continue; // The JDK's class hides it.
    LoadResult result = loadAndLink(applicationLoader(), name);
    if (result.klass) {
      loaded.classes.push_back(result.klass);
    } else if (result.lacksClass()) {
      loaded.absent.try_emplace(result.message, classPath.describe(location));
    } else if (!result.isMisplaced() && ++brokenCount <= mostBrokenClassesShown) {
      // A misplaced class belongs to another root, such as BOOT-INF/classes, and to another loader.
      warn(classPath.describe(location), ": ", result.describe(), note,
           "any use of this class will throw that");
    }
  }
  if (brokenCount > mostBrokenClassesShown)
    warn(brokenCount - mostBrokenClassesShown, " more classes cannot be loaded");

  for (const std::string &name : jdkClasses)
    if (Class *klass = loadAndLink(applicationLoader(), name).klass)
      loaded.classes.push_back(klass);
  return loaded;
}

std::vector<Class *> loadBootClasses(const std::vector<std::string> &names) {
  std::vector<Class *> classes;
  for (const std::string &name : names) {
    LoadResult result = loadAndLink(bootLoader(), name);
    if (!result.klass)
      fail("cannot load ", withDots(name), ": ", result.describe());
    classes.push_back(result.klass);
  }
  return classes;
}

void warnOfAbsentClasses(const ClassPath &classPath, const LoadedClasses &loaded, const Program &program) {
  std::map<std::string, std::string> users;
  for (const AbsentClass &absent : program.absentClasses) {
    const Method &user = *absent.user;
    std::string_view name = absent.name;
    while (name.starts_with('['))
      name = classNameOf(name.substr(1));
    // One that is there but did not load has been reported, or lacks a class that is reported here.
    if (classPath.classes().contains(user.holder->name) && !classPath.classes().contains(name))
      users.try_emplace(std::string(name), concat(describeClass(classPath, user.holder->name), ": ",
                                                  user.name, user.descriptor, " +", absent.bytecodeIndex));
  }
  users.insert(loaded.absent.begin(), loaded.absent.end());
  std::erase_if(users, [&](const auto &user) { return classPath.isLeftToLoader(user.first); });

  constexpr std::string_view effect = " not found; any use will throw NoClassDefFoundError";
  if (users.size() > mostAbsentClassesShown) {
    warn(users.size(), " classes, such as ", withDots(users.begin()->first), " and ",
         withDots(users.rbegin()->first), ", were", effect);
    return;
  }
  for (const auto &[name, user] : users)
    warn(user, ": class ", withDots(name), effect, note, "add the jar that defines it to --class-path");
}

} // namespace jaot
