// -verbose:gc, and the collector's part of -Xstats.
#pragma once

#include "runtime/heap/Collection.h"

#include <string_view>

namespace jaot::gc {

struct CollectionRecord {
  bool isFull;
  std::string_view cause;
  Seconds uptime;
  Seconds pause;
  size_t usedBefore;
  const CollectionResult &result;
};

/// As a collection ends, and before its epoch does.
void recordCollection(const CollectionRecord &record);

} // namespace jaot::gc
