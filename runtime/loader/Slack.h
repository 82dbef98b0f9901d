// Compiled code has the addresses of classes and snapshot objects, so whatever an edit moves costs
// its users their place in the object cache. Slack between groups of items lets the rest stay put when one
// grows. What the gap after one group cannot take up, a wider one after several does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace jaot {

/// Enough for nearly any edit of one class.
constexpr size_t ampleSlack = 4096;

/// What to align a group with this hash to. An edit that adds N bytes then moves more than M groups with a
/// probability of about N / (M * gap), and the slack comes to two gaps for each group.
size_t alignmentOfGroup(uint32_t hash, size_t gap);

/// When a program is built: the next class starts at a multiple of this.
void leaveSlackInMetadata(size_t alignment);

struct GroupAlignments {
  size_t classes;
  size_t objects;
};

/// The classes of one source file are a group, so that a new lambda or nested class brings no gap of its own.
/// The JDK's are never edited, so there a package is.
class SourceGroups {
public:
  /// Where this class starts. Empty if it is in the group of the class before it.
  std::optional<GroupAlignments> enter(std::string_view className, bool isHidden, bool isJdk);

private:
  uint32_t current = 0;
};

} // namespace jaot
