// Classes that a profiled run defined, compiled ahead for the runs that define them again.
//
// The build defines each in a stand-in for its loader, so it lies in the snapshot and is compiled like any
// other. A run that defines the same bytes with the same supertypes adopts that class in place of a new one,
// and interprets it. Its code comes into use once the real loader has given the same answers as the stand-in,
// for it and for each recorded class that it names, since the code has those built in.
#pragma once

#include "runtime/classfile/Opcodes.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Loading.h"
#include "runtime/profile/ProfileFormat.h"

namespace jaot {

bool isStandIn(const Loader &loader);

/// Visits at least each name that the class's code, or the compiler, may ask its loader for.
void forEachNameIn(const Class &klass, FunctionRef<void(std::string_view)> visit);

struct RecordedClassEntry {
  enum class State : uint8_t { Waiting, Adopted, Active };

  /// An instruction whose constant resolved at build time.
  struct Resolution {
    Compact<Method> user;
    uint16_t index;
    Opcode opcode;
  };

  Compact<Class> klass;
  CompactSpan<Compact<Class>> named;     // What the stand-in gave for the names in it.
  CompactSpan<Compact<Class>> generated; // For its lambdas and other call sites.
  CompactSpan<Resolution> resolutions;
  CompactSpan<CodeAddress> code; // By method; set aside here at adoption.
  bool wasInitialized;           // Which ran no code.
  std::atomic<State> state;
  std::atomic<uint8_t> attempts;
  std::atomic<bool> isBeingChecked;
};

/// In the order of their addresses.
struct RecordedClassTable {
  CompactSpan<RecordedClassEntry> entries;
};

// At build time.

/// Before planning. A class that cannot be defined is left out.
std::vector<Class *> defineRecordedClasses(const RecordedProfile &profile);
/// After planning: notes what their code relies on.
void sealRecordedClasses(std::span<Class *const> classes);

// In an executable.

/// The recorded class that can take the place of one that has just been built and is not yet published.
Class *adoptRecordedClass(const Class &fresh, Object *protectionDomain);
/// Puts the class's code to use, if it has any and may. That can load classes, and throws nothing.
void activateRecordedClass(Class &klass);

} // namespace jaot
