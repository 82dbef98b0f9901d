// What a class's dynamically linked instructions and constants came to. The table is made of Java arrays that
// hang from the mirror, so it is saved with the snapshot and dies with the class.
#pragma once

#include "runtime/loader/Class.h"

#include <optional>

namespace jaot {

enum class LinkKey : uint32_t {};

/// Each invokedynamic instruction is linked on its own (JVMS 5.4.3); all else once for each constant.
inline LinkKey keyOfInstruction(const Method &method, uint32_t bytecodeIndex) {
  return LinkKey{(method.index() + 1) << 16 | bytecodeIndex};
}
inline LinkKey keyOfConstant(uint16_t index) { return LinkKey{index}; }

struct Link {
  Method *target = nullptr;
  Object *value = nullptr;  // An appendix, a constant, or the error.
  Object *keeper = nullptr; // The target's mirror: a generated class may have nothing else to keep it loaded.
  bool hasFailed = false;
};

/// Any thread may call it, attached or not.
std::optional<Link> findLink(Class &klass, LinkKey key);
/// Returns the link that counts: this one, unless another thread was first.
Link recordLink(Class &klass, LinkKey key, Link link);

} // namespace jaot
