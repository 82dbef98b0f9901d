// Finds what a mistyped name was meant to be.
#pragma once

#include "compiler/support/Diagnostics.h"

#include <llvm/ADT/StringRef.h>

namespace jaot {

class Suggestion {
public:
  explicit Suggestion(std::string_view typed) : typed(typed), distance(2 + (typed.size() > 8)) {}

  void consider(llvm::StringRef candidate) {
    bool lacksQualifier = candidate.ends_with(concat('.', typed));
    unsigned edits = lacksQualifier ? 1 : candidate.edit_distance_insensitive(typed, true, distance + 1);
    if (edits < distance || (edits == distance && best.empty())) {
      best = candidate;
      distance = edits;
    }
  }

  /// For the end of a message; empty if nothing came close.
  std::string text() const { return best.empty() ? "" : concat(note, "did you mean ", best, '?'); }

private:
  std::string typed;
  std::string best;
  unsigned distance;
};

} // namespace jaot
