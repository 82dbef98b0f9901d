// The snapshot and the store as an ELF object.
//
// Everything in them is at its final address already, but for the slots that point at machine code. Those
// become relocations, so that the linker fills them in and an executable relocates nothing.
#pragma once

#include "runtime/boot/Boot.h"
#include "runtime/heap/Layout.h"

#include <string>

namespace jaot {

struct Method;

struct ImageSection {
  const char *name;
  uintptr_t address;
};

/// The regions of SnapshotBytes, and then the store.
constexpr ImageSection imageSections[] = {{".jaot.metadata.tables", layout::snapshotMetadata},
                                          {".jaot.metadata.classes", layout::snapshotClasses},
                                          {".jaot.metadata.members", layout::snapshotMembers},
                                          {".jaot.heap", layout::snapshotHeap},
                                          {".jaot.store", layout::store}};

/// Reads the classes of the VM that the snapshot was detached from. Each of `stubbed` gets a function under
/// its own symbol that has it interpreted.
std::string writeImageObject(const SnapshotBytes &snapshot, std::string_view store,
                             std::span<Method *const> stubbed);

} // namespace jaot
