// What the machine, or the container around this process, lets it use.
//
// These read a few files of /proc and /sys, so start-up should not wait for them. Any thread may
// call them, attached or not, and none is a safepoint.
#pragma once

#include <cstdint>

namespace jaot {

/// The processors in the affinity mask, or fewer if the control group has a quota.
int availableProcessors();
/// In bytes: the machine's memory, or the control group's limit if that is lower.
uint64_t availableMemory();

struct MachineMemory {
  uint64_t total;
  uint64_t free;
  uint64_t totalSwap;
  uint64_t freeSwap;
};
MachineMemory machineMemory();

/// At start, as `java` does: a write to a broken pipe or past the size limit fails instead of ending the
/// process, and as many files may be open as the hard limit allows.
void prepareProcessForIo();

} // namespace jaot
