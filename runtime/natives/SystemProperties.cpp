// Where the system properties come from. The JDK asks at their first use, not as the executable starts.
#include "runtime/boot/BootState.h"
#include "runtime/boot/NamePatterns.h"
#include "runtime/boot/NativeLocale.h"
#include "runtime/boot/Options.h"
#include "runtime/boot/Purity.h"
#include "runtime/heap/Strings.h"
#include "runtime/loader/Module.h"
#include "runtime/natives/Native.h"
#include "runtime/natives/io/PlatformStrings.h"
#include "runtime/natives/process/Users.h"
#include "runtime/store/Store.h"

#include <climits>
#include <clocale>
#include <sys/utsname.h>
#include <unistd.h>

namespace jaot {
namespace {

constexpr std::pair<std::string_view, std::string_view> fixedProperties[] = {
#define JAOT_FIXED_PROPERTY(key, value) {key, value},
#include "runtime/boot/FixedProperties.def"
};

constexpr std::string_view unsetProperties[] = {
#define JAOT_PROPERTY(pattern) pattern,
#include "runtime/boot/UnsetProperties.def"
};

constinit KnownClass stringClass{"java/lang/String"};
constinit KnownClass rawProperties{"jdk/internal/util/SystemProps$Raw"};

String *fixedProperty(String *keyString) {
  std::string key = toUtf8(nonNull(keyString));
  for (auto [name, value] : fixedProperties) {
    if (name == key)
      return intern(value);
  }
  if (!matchesPatterns(unsetProperties, key))
    reportImpurity(concat("reads the property ", key, ", which is in neither FixedProperties.def nor ",
                          "UnsetProperties.def"));
  return nullptr;
}

std::string libraryPath() {
  const char *given = secure_getenv("LD_LIBRARY_PATH");
  return concat(given ? concat(given, ':') : "", "/usr/java/packages/lib:/usr/lib64:/lib64:/lib:/usr/lib");
}

/// A program that carries the compiler inspects a JDK, and the executable has only part of one.
std::string_view javaHome() {
  const char *given = secure_getenv("JAVA_HOME");
  bool isWanted = given && statEmbeddedFile(concat(embeddedJavaHome, "/lib/ct.sym")) &&
                  access(concat(given, "/lib/modules").c_str(), R_OK) == 0;
  return isWanted ? given : embeddedJavaHome;
}

std::string command() {
  const Class &main = *bootState().mainClass;
  std::string text =
      main.module->isNamed() ? concat(main.module->name, '/', main.externalName()) : main.externalName();
  for (const char *argument : programArguments())
    text += concat(' ', argument);
  return text;
}

/// Keys and values in turn, of which the later win.
ObjectArray *vmProperties() {
  std::vector<std::string> texts;
  auto add = [&](std::string_view key, std::string_view value) {
    texts.emplace_back(key);
    texts.emplace_back(value);
  };
  auto define = [&](std::string_view definition) {
    size_t equals = definition.find('=');
    add(definition.substr(0, equals), equals == std::string_view::npos ? "" : definition.substr(equals + 1));
  };
  for (auto [key, value] : fixedProperties)
    add(key, value);
  add("java.home", javaHome());
  add("sun.boot.library.path", concat(embeddedJavaHome, "/lib"));
  add("java.library.path", libraryPath());
  add("sun.java.command", command());
  if (bootState().mainClass->module->isNamed())
    add("jdk.module.main.class", bootState().mainClass->externalName());
  if (vmOptions().maxDirectMemory)
    add("sun.nio.MaxDirectMemorySize", concat(vmOptions().maxDirectMemory));
  for (const std::string &definition : bootState().properties.get())
    define(definition);
  for (std::string_view option : givenOptions()) {
    if (option.starts_with("-D"))
      define(option.substr(2));
  }
  return newPlatformStrings(texts);
}

/// The array that SystemProps.Raw reads, by the indexes that it declares.
class PlatformProperties {
public:
  void set(std::string_view name, std::string_view value) const {
    if (!value.empty())
      array->set(constant(concat('_', name, "_NDX")), newPlatformString(value));
  }

  void setLocale(std::string_view use, int category) const {
    std::string name = std::setlocale(category, nullptr);
    LocaleName locale = parseLocaleName(name);
    set(concat(use, "_language"), locale.language);
    set(concat(use, "_script"), locale.script);
    set(concat(use, "_country"), locale.country);
    set(concat(use, "_variant"), locale.variant);
  }

  ObjectArray *array = allocateObjectArray(stringClass.get(), constant("FIXED_LENGTH"));

private:
  static jint constant(std::string_view name) {
    Field &field = *rawProperties.get().findField(name);
    return field.staticBase()->load<jint>(field.offset);
  }
};

std::string_view homeOf(const std::optional<Principal> &user) {
  if (user && user->home.size() > 1)
    return user->home;
  const char *given = std::getenv("HOME");
  return given && *given ? given : "?";
}

ObjectArray *platformProperties() {
  PlatformProperties properties;
  properties.set("line_separator", "\n");
  properties.set("java_io_tmpdir", "/tmp");
  properties.set("native_encoding", nativeEncoding());
  properties.set("sun_jnu_encoding", nativeEncoding());
  properties.setLocale("display", LC_MESSAGES);
  properties.setLocale("format", LC_CTYPE);

  utsname system{};
  uname(&system);
  properties.set("os_version", system.release);
  std::optional<Principal> user = findUser(getuid());
  properties.set("user_name", user ? user->name : "?");
  properties.set("user_home", homeOf(user));
  char folder[PATH_MAX];
  if (!getcwd(folder, sizeof folder))
    raise("java/lang/Error", "Properties init: Could not determine current working directory.");
  properties.set("user_dir", folder);
  return properties.array;
}

} // namespace

JAOT_NATIVES("jdk/internal/util/SystemProps$Raw", native<vmProperties>("vmProperties"),
             native<platformProperties>("platformProperties"));

JAOT_NATIVES("java/lang/BuildTimeProperties", native<fixedProperty>("fixedProperty"));

JAOT_NATIVES("jdk/internal/util/StaticProperty",
             native<[] { return newString(embeddedJavaHome); }>("embeddedJavaHome"));

} // namespace jaot
