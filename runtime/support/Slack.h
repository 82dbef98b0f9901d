// Compiled code has the addresses of classes, members and snapshot objects, so whatever an edit moves costs
// its users their place in the object cache. Slack between groups of items lets the rest stay put when one
// grows. What the gap after one group cannot take up, a wider one after several does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace jaot {

/// Enough for nearly any edit of one class.
constexpr size_t ampleSlack = 4096;

/// What to align a group with this hash to. An edit that adds N bytes then moves more than M groups with a
/// probability of about N / (M * gap), and the slack comes to two gaps for each group.
constexpr size_t alignmentOfGroup(uint32_t hash, size_t gap) {
  constexpr uint32_t runLengths[] = {512, 64, 8};
  for (uint32_t run : runLengths)
    if (hash % run == 0)
      return run * gap;
  return gap;
}

/// The classes of one source file are a group, so that a new lambda or nested class brings no gap of its own.
class SourceGroups {
public:
  /// The name of the group that this class starts. Empty if it is in that of the class before it.
  std::string_view enter(std::string_view className) {
    std::string_view group = className.substr(0, className.find('$'));
    return std::exchange(current, group) == group ? std::string_view() : group;
  }

private:
  std::string_view current;
};

} // namespace jaot
