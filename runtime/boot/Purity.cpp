#include "runtime/boot/Purity.h"

#include "runtime/boot/NamePatterns.h"
#include "runtime/boot/Options.h"
#include "runtime/boot/Trials.h"
#include "runtime/loader/Known.h"
#include "runtime/stack/StackWalker.h"
#include "runtime/support/Concat.h"
#include "runtime/support/Fatal.h"

namespace jaot {
namespace {

constexpr std::string_view pureNatives[] = {
#define JAOT_NATIVE(pattern) pattern,
#include "runtime/boot/PureNatives.def"
};

void refuseIfLate(const Field &field) {
  if (field.isLate && vmOptions().isBuildTime)
    reportImpurity(concat("reads ", field.holder->name, '.', field.name, ", which is in LateFields.def"));
}

} // namespace

void markLateFields() {
#define JAOT_LATE_FIELD(className, name) KnownFieldBase(className, name).field().isLate = true;
#include "runtime/boot/LateFields.def"
}

void checkNativeIsPure(const Method &method) {
  if (!vmOptions().isBuildTime)
    return;
  std::string name = concat(method.holder->name, '.', method.name);
  if (!matchesPatterns(pureNatives, name))
    reportImpurity(concat("calls ", name, ", which is not in PureNatives.def"));
  if (TrialRules *rules = activeTrialRules())
    rules->onNative(name);
}

void checkStaticFieldIsPure(const Field &field, bool isStore) {
  refuseIfLate(field);
  if (TrialRules *rules = activeTrialRules())
    rules->onStaticField(field, isStore);
}

void checkStaticFieldHandleIsPure(const Field &field) {
  refuseIfLate(field);
  if (TrialRules *rules = activeTrialRules())
    rules->onStaticFieldHandle(field);
}

void checkRawAccessIsPure(Object *base) {
  if (TrialRules *rules = activeTrialRules())
    rules->onRawAccess(base);
}

void checkInitializationIsPure(Class &klass) {
  // The caller could catch the NoClassDefFoundError that would come of this, and seem pure.
  if (isOnTrial() && klass.state == ClassState::Failed)
    reportImpurity(concat("needs ", klass.externalName(), ", which is left for run time"));
  if (TrialRules *rules = activeTrialRules())
    rules->onInitialization(klass);
}

void reportImpurity(std::string_view what) {
  failTrial(what);
  std::string message = concat("code that runs at build time ", what);
  walkStack([&](const JavaFrame &frame) {
    message += concat("\n\tat ", frame.method->externalName(), " +", frame.bytecodeIndex);
    return true;
  });
  fatal(message);
}

} // namespace jaot
