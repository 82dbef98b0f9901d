// Runs as many of the JDK's initializers at build time as prove pure.
//
// An initializer cannot be undone, so each is tried first in a forked copy of this process. The copy works
// down the list until it meets an impure one; this process then repeats what succeeded, and skips that one.
#include "runtime/boot/BootState.h"
#include "runtime/boot/NamePatterns.h"
#include "runtime/boot/Options.h"
#include "runtime/boot/Purity.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/threads/Exceptions.h"

#include <cstdio>
#include <cstring>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace jaot {
namespace {

constexpr std::string_view buildTimeClasses[] = {
#define JAOT_CLASS(pattern) pattern,
#include "runtime/boot/BuildTimeClasses.def"
};

constinit KnownMethod warmUp{"java/lang/invoke/WarmUp", "run"};
constinit KnownMethod resolveVarForm{"java/lang/invoke/WarmUp", "resolve"};

/// Shared with the copy.
struct Trial {
  size_t pureCount;
  char impurity[200];
};

constinit Trial *trial = nullptr;

[[noreturn]] void endTrial(std::string_view impurity) {
  trial->impurity[impurity.copy(trial->impurity, sizeof trial->impurity - 1)] = '\0';
  _exit(EXIT_SUCCESS);
}

[[noreturn]] void runTrial(std::span<Class *const> classes) {
  setImpurityHandler(endTrial);
  for (Class *klass : classes) {
    if (BootError error = tryJava([&] { initializeClass(*klass); }))
      endTrial(concat("throws ", *error));
    ++trial->pureCount;
  }
  endTrial({});
}

/// Leaves the answer in `trial`.
BootError countPure(std::span<Class *const> classes) {
  trial->pureCount = 0;
  pid_t copy = fork();
  if (copy == 0)
    runTrial(classes);
  int status = 0;
  if (copy == -1 || TEMP_FAILURE_RETRY(waitpid(copy, &status, 0)) == -1)
    return concat("cannot try initializers in a second process: ", std::strerror(errno));
  if (status != 0)
    return concat("the VM crashed in the initializer of ", classes[trial->pureCount]->externalName());
  return std::nullopt;
}

BootError initializeIfPure(std::span<Class *const> classes) {
  while (!classes.empty()) {
    if (BootError error = countPure(classes))
      return error;
    for (Class *klass : classes.first(trial->pureCount)) {
      if (BootError error = tryJava([&] { initializeClass(*klass); }))
        return error;
    }
    classes = classes.subspan(trial->pureCount);
    if (classes.empty())
      break;
    if (vmOptions().verboseClass)
      std::printf("[left for run time] %s %s\n", classes.front()->externalName().c_str(), trial->impurity);
    classes = classes.subspan(1);
  }
  return std::nullopt;
}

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
  void *shared = mmap(nullptr, sizeof(Trial), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED)
    return concat("cannot map memory: ", std::strerror(errno));
  trial = static_cast<Trial *>(shared);
  BootError error = tryJava([] { callStatic(warmUp); });
  if (!error) {
    error = initializeIfPure(classesWhere([](Class &klass) {
      return !klass.isInitialized() && matchesPatterns(buildTimeClasses, klass.name);
    }));
  }
  munmap(shared, sizeof(Trial));
  return error ? error : tryJava([] { resolveVarForms(); });
}

} // namespace jaot
