// The snapshot as an ELF object.
//
// Everything in it is at its final address already, but for the slots that point at machine code. Those
// become relocations, so that the linker fills them in and an executable relocates nothing.
#pragma once

#include "compiler/image/Stretch.h"
#include "runtime/boot/Boot.h"

#include <string>
#include <vector>

namespace jaot {

struct Method;

/// Not loaded: the cold stretches end to end, for the linker to fill in.
constexpr const char *coldSection = ".jaot.cold";
// These two share the last segment. They get their contents after the link, which would only copy them.
constexpr const char *storeSection = ".jaot.store";
constexpr const char *packedSection = ".jaot.packed";
constexpr size_t packedSectionAlignment = 16;

struct ImageSection {
  std::string name;
  Stretch stretch;
};

struct ImageObject {
  std::string file;
  std::vector<ImageSection> mapped; // The snapshot, less its cold stretches, in address order.
};

/// Reads the classes of the VM that the snapshot was detached from. Each of `stubbed` gets a function under
/// its own symbol that has it interpreted.
ImageObject writeImageObject(const SnapshotBytes &snapshot, std::span<const Stretch> cold,
                             std::string_view store, std::span<Method *const> stubbed);

} // namespace jaot
