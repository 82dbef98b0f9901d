// What the interpreter counts down towards machine code: a method, or one of its loops.
#pragma once

#include "runtime/jit/LoopCode.h"
#include "runtime/loader/Class.h"

#include <optional>
#include <vector>

namespace jaot::jit {

struct InstalledCode;

enum class Level : uint8_t { Interpreted, Quick, Optimized };

/// A slot of a dispatch table that leads to a candidate's code.
struct LinkedSlot {
  Class *receiver;
  CodeAddress *slot;
};

/// It belongs to its method's Routine. All but the countdown is changed under the lock of InstalledCode.h.
struct Candidate {
  explicit Candidate(Method &method, std::optional<LoopRange> loop = {});

  /// Threads race on it, as a lost count does no harm.
  int32_t countdown;
  /// Zero while it is interpreted.
  std::atomic<CodeAddress> entry = 0;

  Method &method;
  std::optional<LoopRange> loop;
  Level level = Level::Interpreted;
  /// What it is in the queue for, or being compiled for.
  std::atomic<Level> wanted = Level::Interpreted;
  bool hasFailed = false;
  uint8_t recompilations = 0;
  uint32_t urgency = 0; // How often the countdown has run out while it waited.
  InstalledCode *code = nullptr;
  std::vector<LinkedSlot> slots;

  bool isPending() const { return wanted != Level::Interpreted; }
  void restartCountdown();
};

/// Whether the interpreter is to count down, and to count branches and receivers.
bool isWatching();

// These are called when a countdown runs out. They may be safepoints, and throw nothing.

/// From the interpreter, or from quick code.
void onHotMethod(Candidate &method);
void onHotLoop(Candidate &loop, Candidate &method, uint64_t calls);
/// Compiled code keeps coming to an instruction that was unresolved when it was compiled.
void onOutdatedCode(Candidate &candidate);

} // namespace jaot::jit
