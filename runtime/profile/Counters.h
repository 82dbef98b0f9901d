// What an executable built with --profile-generate counts. passes/Instrument.cpp lays these out, and the
// linker gathers each kind in a section of its own. Threads race on them, which loses a few counts and
// nothing else.
#pragma once

#include "runtime/support/Compact.h"

namespace jaot {

struct Class;
struct Method;
class ProfileNames;
struct RecordedProfile;

/// A jump from the instruction at one bytecode index to that at another.
struct EdgeCounter {
  static constexpr const char *section = "jaot_edges";
  /// Stands for the caller, so that an edge from here counts the method's calls.
  static constexpr uint16_t caller = UINT16_MAX;

  Compact<Method> method;
  uint16_t from;
  uint16_t to;
  uint64_t count;
};

/// The commonest receivers of a virtual call.
struct ReceiverCounter {
  static constexpr const char *section = "jaot_receivers";
  static constexpr unsigned width = 8;

  Compact<Method> method;
  uint32_t bytecodeIndex;
  Compact<Class> classes[width];
  uint64_t counts[width];
  uint64_t others;

  void add(Class &receiver);
  void addTo(RecordedProfile &profile, const ProfileNames &names) const;
};

extern "C" void jaotCountReceiver(ReceiverCounter *counter, Compact<Class> receiver);

/// The executable was built with --profile-generate.
bool isRecordingProfile();
/// At exit, with the world stopped. Does nothing in an executable without counters.
void writeProfile();

} // namespace jaot
