// Runs as many of the JDK's initializers as prove pure, when the pack is built.
#include "runtime/boot/BootState.h"
#include "runtime/boot/NamePatterns.h"
#include "runtime/boot/Purity.h"
#include "runtime/boot/Trials.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/support/Concat.h"

#include <algorithm>

namespace jaot {
namespace {

constexpr std::string_view buildTimeClasses[] = {
#define JAOT_CLASS(pattern) pattern,
#include "runtime/boot/BuildTimeClasses.def"
};

/// Pure, but too large for every executable. compiler/analysis/Facilities.def says which programs get them.
constexpr std::string_view facilityClasses[] = {"sun/security/util/KnownOIDs",
                                                "sun/util/calendar/ZoneInfoFile"};

constinit KnownMethod warmUp{"java/lang/invoke/WarmUp", "run"};
constinit KnownMethod resolveVarForm{"java/lang/invoke/WarmUp", "resolve"};

constinit KnownClass serviceLoader{"java/util/ServiceLoader"};

/// Which service providers there are depends on the program. ServiceLoader is the last to be initialized, so
/// each use asks.
class PackRules final : public TrialRules {
public:
  void onInitialization(Class &klass) override {
    if (&klass == &serviceLoader.get())
      reportImpurity("looks for service providers");
    if (klass.hasInitializer && matchesPatterns(facilityClasses, klass.name))
      reportImpurity(concat("needs ", klass.externalName(), ", which is left for the programs that use it"));
  }
};

std::vector<Class *> classesWhere(FunctionRef<bool(Class &)> isWanted) {
  std::vector<Class *> classes;
  forEachClass([&](Class &klass) {
    if (!klass.isArray() && !klass.isPrimitive() && isWanted(klass))
      classes.push_back(&klass);
  });
  return classes;
}

/// A VarForm fills its tables at first use, and the compiler can fold only what they hold by now.
void resolveVarForms() {
  for (Class *klass : classesWhere([](Class &klass) { return klass.isInitialized(); })) {
    for (Field &field : klass->fields) {
      if (field.isStatic() && field.descriptor == "Ljava/lang/invoke/VarForm;")
        callStatic(resolveVarForm, field.staticBase()->load<Object *>(field.offset));
    }
  }
}

} // namespace

BootError initializePureJdkClasses() {
  if (BootError error = tryJava([] { callStatic(warmUp); }))
    return error;
  std::vector<Class *> classes = classesWhere(
      [](Class &klass) { return !klass.isInitialized() && matchesPatterns(buildTimeClasses, klass.name); });
  std::ranges::sort(classes, {}, [](const Class *klass) { return klass->name.view(); });
  PackRules rules;
  if (BootError error = initializeIfPure(classes, rules))
    return error;
  return tryJava([] {
    initializeClass(serviceLoader.get());
    resolveVarForms();
  });
}

} // namespace jaot
