// Which classes have assertions enabled, by -ea and its kin.
#include "runtime/boot/Options.h"
#include "runtime/boot/Purity.h"
#include "runtime/heap/Strings.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/loader/Module.h"
#include "runtime/natives/Native.h"
#include "runtime/natives/io/PlatformStrings.h"

namespace jaot {
namespace {

constexpr const char *directivesClass = "java/lang/AssertionStatusDirectives";
constexpr std::string_view packageSuffix = "...";

constinit KnownMethod newDirectives{directivesClass, "<init>"};

void forEachAssertionOption(FunctionRef<void(const AssertionOption &)> visit) {
  for (const std::string &text : givenOptions()) {
    if (std::optional<AssertionOption> option = parseAssertionOption(text))
      visit(*option);
  }
}

/// Zero if the option does not concern the class; otherwise higher the more specific it is.
size_t specificity(const AssertionOption &option, std::string_view className, bool isSystem) {
  if (option.scope.empty())
    return option.isForSystem == isSystem ? 1 : 0;
  if (!option.scope.ends_with(packageSuffix))
    return option.scope == className ? SIZE_MAX : 0;
  // The package's name and one dot.
  std::string_view prefix = option.scope.substr(0, option.scope.size() - packageSuffix.size() + 1);
  bool covers = prefix == "." ? !className.contains('.') : className.starts_with(prefix);
  return covers ? option.scope.size() : 0;
}

bool desiredAssertionStatus(Mirror *mirror) {
  Class &klass = classOf(nonNull(mirror));
  if (vmOptions().isBuildTime && !klass.module->isJdk)
    reportImpurity("has assertions, which an option of the run may enable");
  bool isEnabled = false;
  size_t best = 1;
  forEachAssertionOption([&](const AssertionOption &option) {
    if (size_t rank = specificity(option, klass.externalName(), klass.loader == &bootLoader());
        rank >= best) {
      best = rank;
      isEnabled = option.enables;
    }
  });
  return isEnabled;
}

void fillDirectives(Object &directives, bool forPackages, const char *namesField, const char *flagsField) {
  std::vector<std::string> names;
  std::vector<jboolean> flags;
  forEachAssertionOption([&](const AssertionOption &option) {
    if (option.scope.empty() || option.scope.ends_with(packageSuffix) != forPackages)
      return;
    names.emplace_back(
        option.scope.substr(0, option.scope.size() - (forPackages ? packageSuffix.size() : 0)));
    flags.push_back(option.enables);
  });
  BooleanArray *flagArray = allocatePrimitiveArray<jboolean>(static_cast<jint>(flags.size()));
  std::copy(flags.begin(), flags.end(), flagArray->data());
  KnownField<Object *>(directivesClass, flagsField).set(directives, flagArray);
  KnownField<Object *>(directivesClass, namesField).set(directives, newPlatformStrings(names));
}

Object *retrieveDirectives() {
  Object &directives = *construct(newDirectives);
  fillDirectives(directives, false, "classes", "classEnabled");
  fillDirectives(directives, true, "packages", "packageEnabled");
  forEachAssertionOption([&](const AssertionOption &option) {
    if (option.scope.empty() && !option.isForSystem)
      KnownField<jboolean>(directivesClass, "deflt").set(directives, option.enables);
  });
  return &directives;
}

} // namespace

JAOT_NATIVES("java/lang/Class", native<desiredAssertionStatus>("desiredAssertionStatus0"));
JAOT_NATIVES("java/lang/ClassLoader", native<retrieveDirectives>("retrieveDirectives"));

} // namespace jaot
