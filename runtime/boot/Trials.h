// Finds out which initializers are pure, and runs those.
//
// An initializer cannot be undone, so the whole list is tried in a forked copy of this process. What fails
// there is struck off, and may have misled those after it, so the rest is tried again in a new copy. Only a
// list that passes without a failure is run for real.
#pragma once

#include "runtime/boot/Boot.h"
#include "runtime/loader/Class.h"
#include "runtime/support/FunctionRef.h"

namespace jaot {

/// Hears what an initializer on trial does, and may fail it for more than the lists of Purity.h would.
class TrialRules {
public:
  virtual ~TrialRules() = default;

  virtual void beforeTrials() {}
  /// Before a native method of the JDK is bound. Takes "class.method".
  virtual void onNative(std::string_view) {}
  /// Before an instruction uses a static field: once, or each time for as long as its class is not
  /// initialized.
  virtual void onStaticField(const Field &, bool /*isStore*/) {}
  /// Before java.lang.invoke is told where a static field lies.
  virtual void onStaticFieldHandle(const Field &) {}
  /// Before each access through Unsafe.
  virtual void onRawAccess(Object * /*base*/) {}
  /// On each request to initialize a class that is not initialized yet.
  virtual void onInitialization(Class &) {}
  virtual void afterInitializing(Class &) {}
};

BootError initializeIfPure(std::span<Class *const> classes, TrialRules &rules);
/// The same for steps of the compiler's own, which may take longer. One that throws has failed too.
BootError runIfPure(size_t count, FunctionRef<void(size_t)> step, TrialRules &rules);

/// Null outside a trial, and once its initializer has failed.
TrialRules *activeTrialRules();
/// Fails the initializer on trial by throwing. Returns if there is none.
void failTrial(std::string_view reason);

/// A trial keeps the stack limit raised, so that each call and backward branch polls and is counted.
bool isOnTrial();
void countTrialStep();

} // namespace jaot
