// Runs a program's initializers at build time, where nobody could tell.
//
// An initializer reaches objects that it did not make only through static fields, so that is where it is
// watched. It may use its own class's fields freely. Of another class's it may read those that are final and
// hold something immutable, and of the JDK's those that are constants or caches. Then neither what it
// computes nor what others see can depend on when it runs.
#include "runtime/boot/NamePatterns.h"
#include "runtime/boot/ObjectGraph.h"
#include "runtime/boot/Purity.h"
#include "runtime/boot/Trials.h"
#include "runtime/interpreter/Interpreter.h"
#include "runtime/loader/Known.h"
#include "runtime/loader/Loading.h"
#include "runtime/stack/StackWalker.h"
#include "runtime/support/Concat.h"

#include <algorithm>
#include <unordered_set>

namespace jaot {
namespace {

/// Natives that the JDK's initializers may use, but whose answers depend on who first uses a program's class,
/// or that reach static fields unwatched.
constexpr std::string_view contextNatives[] = {
    "java/lang/ClassLoader.retrieveDirectives",
    "java/lang/Module.*",
    "java/lang/Thread*",
    "java/lang/Throwable.*",
    "jdk/internal/misc/Unsafe.staticField*",
};

/// JDK classes whose static state, final or not, only caches what could be computed again.
constexpr std::string_view cacheClasses[] = {
    "java/lang/Class*",
    "!java/lang/ClassLoader*",
    "java/lang/classfile/*",
    "java/lang/constant/*",
    "java/lang/foreign/*",
    "java/lang/invoke/*",
    "java/lang/ref/SoftReference",
    "java/lang/reflect/*",
    "!java/lang/reflect/Proxy*",
    "java/math/*",
    "java/nio/charset/*",
    "java/util/Arrays",
    "jdk/internal/access/*",
    "jdk/internal/classfile/*",
    "jdk/internal/constant/*",
    "jdk/internal/foreign/LayoutPath*",
    "jdk/internal/foreign/Utils*",
    "jdk/internal/foreign/layout/*",
    "jdk/internal/reflect/*",
    "jdk/internal/misc/VM",
    "sun/invoke/*",
    "sun/nio/cs/*",
};

/// JDK classes whose final fields lead only to tables and caches. Those excluded have registries or counters
/// that a program can see.
constexpr std::string_view tableClasses[] = {
    "java/io/*",
    "!java/io/DeleteOnExitHook",
    "!java/io/Object*",
    "java/lang/*",
    "!java/lang/ApplicationShutdownHooks",
    "!java/lang/ClassLoader*",
    "!java/lang/Shutdown",
    "!java/lang/Thread*",
    "java/lang/ThreadLocal*",
    "!java/lang/reflect/Proxy*",
    "java/nio/*",
    "java/text/*",
    "java/time/*",
    "!java/time/zone/*",
    "java/util/*",
    "!java/util/ResourceBundle*",
    "!java/util/ServiceLoader*",
    "!java/util/Timer*",
    "!java/util/concurrent/Executors*",
    "!java/util/concurrent/ForkJoin*",
    "!java/util/logging/*",
    "jdk/internal/loader/BootLoader",
    "jdk/internal/loader/ClassLoaders",
    "jdk/internal/math/*",
    "jdk/internal/misc/*",
    "jdk/internal/util/*",
    "sun/reflect/*",
    "sun/util/locale/*",
    "!sun/util/locale/provider/*",
};

constinit KnownField<Object *> enumConstants{"java/lang/Class", "enumConstants"};

bool isInnermostInitializer(const Class &klass) {
  const Class *innermost = nullptr;
  walkStack([&](const JavaFrame &frame) {
    if (frame.method->name == "<clinit>")
      innermost = frame.method->holder;
    return !innermost;
  });
  return innermost == &klass;
}

bool isJdkConstant(const Field &field) {
  if (!field.isFinal() && !field.isStable)
    return false;
  return matchesPatterns(tableClasses, field.holder->name) ||
         (field.isFinal() && field.holder->isInitialized() && holdsImmutableValue(field));
}

[[noreturn]] void refuse(const Field &field, bool isStore) {
  reportImpurity(concat(isStore ? "writes " : "reads ", field.holder->externalName(), '.', field.name));
}

class ProgramRules final : public TrialRules {
public:
  explicit ProgramRules(std::span<Class *const> classes) : compiled(classes.begin(), classes.end()) {}

  /// What was linked or bound earlier would not be heard of again.
  void beforeTrials() override {
    forEachClass([](Class &klass) {
      releaseInterpreterCache(klass);
      for (Method &method : klass.methods)
        method.nativeCode = nullptr;
    });
  }

  void onNative(std::string_view name) override {
    if (matchesPatterns(contextNatives, name))
      reportImpurity(concat("calls ", name));
  }

  void onStaticField(const Field &field, bool isStore) override {
    Class &holder = *field.holder;
    if (isOfPack(holder)) {
      if (!matchesPatterns(cacheClasses, holder.name) && (isStore || !isJdkConstant(field)))
        refuse(field, isStore);
    } else if (!isInnermostInitializer(holder)) {
      initializeClass(holder);
      if (isStore || !holder.isInitialized() || !field.isFinal() || !holdsImmutableValue(field))
        refuse(field, isStore);
    }
  }

  /// Making a handle of a static field is harmless. Using it is not seen as a use of the field, but as this.
  void onStaticFieldHandle(const Field &field) override {
    if (isOfPack(*field.holder))
      onStaticField(field, /*isStore=*/true);
    else
      fieldsWithHandles.push_back(&field);
  }

  void onRawAccess(Object *base) override {
    for (const Field *field : fieldsWithHandles)
      if (field->staticBase() == base && !isInnermostInitializer(*field->holder))
        reportImpurity(concat("uses a handle of a static field of ", field->holder->externalName()));
  }

  void onInitialization(Class &klass) override {
    if (!klass.findMethod("<clinit>"))
      return;
    if (isOfPack(klass)) {
      if (!matchesPatterns(cacheClasses, klass.name))
        reportImpurity(concat("needs ", klass.externalName(), ", which is left for run time"));
    } else if (klass.state == ClassState::Initializing && !isInnermostInitializer(klass)) {
      reportImpurity(concat("is in a cycle with ", klass.externalName(), ", where the order matters"));
    }
  }

  void afterInitializing(Class &klass) override {
    // The cache would hand these to other initializers unwatched.
    if (ObjectArray *constants = static_cast<ObjectArray *>(enumConstants.get(*klass.mirror()));
        constants && !hasImmutableElements(*constants))
      reportImpurity("has mutable constants that the JDK has cached");
    if (std::optional<std::string> reason = whyUnfitForSnapshot(klass))
      reportImpurity(*reason);
  }

private:
  /// JDK classes that are compiled with the program, and lambdas, are held to the program's rules.
  bool isOfPack(const Class &klass) const {
    return klass.isJdk() && !compiled.contains(&klass) &&
           (!klass.isHidden || matchesPatterns(cacheClasses, klass.name));
  }

  std::unordered_set<const Class *> compiled;
  std::vector<const Field *> fieldsWithHandles;
};

} // namespace

BootError initializePureProgramClasses(std::span<Class *const> classes) {
  std::vector<Class *> candidates;
  std::ranges::copy_if(classes, std::back_inserter(candidates),
                       [](Class *klass) { return !klass->isInitialized(); });
  ProgramRules rules(classes);
  return initializeIfPure(candidates, rules);
}

} // namespace jaot
