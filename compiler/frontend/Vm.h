// The VM as the compiler sees it. At build time it is frozen, which is what this class does by itself. Inside
// a running program, objects move and classes unload, and compiler/jit overrides it to hold them still.
#pragma once

#include "runtime/heap/Strings.h"
#include "runtime/loader/Class.h"
#include "runtime/loader/Resolution.h"
#include "runtime/support/FunctionRef.h"

namespace jaot::ir {

class Vm {
public:
  static Vm &frozen() {
    static Vm vm;
    return vm;
  }
  virtual ~Vm() = default;

  /// The object's address is about to become a constant.
  virtual void hold(const Object &) {}
  /// This word of a class's metadata is about to become a constant.
  virtual uint32_t read(const uint32_t &word) { return word; }
  /// What this class has for a virtual method is about to decide a call.
  virtual void consult(Class &, Method &) {}
  Method *select(Class &receiver, Method &resolved) {
    consult(receiver, resolved);
    return trySelectMethod(receiver, resolved);
  }
  /// What an ldc of this text gives; null to leave the instruction to the runtime.
  virtual String *stringConstant(std::string_view text) { return findSnapshotString(text); }
  /// Whether the method's constants have been resolved and its call sites linked, so that it can be inlined.
  virtual bool isPrepared(const Method &method) { return method.isCompiled; }
  /// Runs work that reads no object, and that the collector therefore need not wait for.
  virtual void whileNotReading(FunctionRef<void()> work) { work(); }
  /// Between steps of long work that does read them.
  virtual void poll() {}
};

} // namespace jaot::ir
