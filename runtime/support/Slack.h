// Compiled code has the addresses of classes, members and snapshot objects, so whatever an edit moves costs
// its users their place in the object cache. Slack after some items, chosen by their names, lets the rest
// stay put when one grows. What a short run cannot take up, a longer one does.
#pragma once

#include <cstddef>
#include <cstdint>

namespace jaot {

/// Enough for nearly any edit of one class.
constexpr size_t ampleSlack = 4096;

/// What to align to after an item with this hash. On average that adds a few bytes in a hundred.
constexpr size_t slackAlignmentAfter(size_t hash, size_t usualItemSize) {
  constexpr size_t runLengths[] = {2048, 128, 8};
  for (size_t run : runLengths)
    if (hash % run == 0)
      return run * usualItemSize / 8;
  return 1;
}

} // namespace jaot
