#include "runtime/loader/Slack.h"

#include "runtime/loader/Module.h"
#include "runtime/loader/NameTable.h"

#include <utility>

namespace jaot {
namespace {

// The usual edit adds a member, or a lambda, which is a whole class among the generated ones.
constexpr GroupAlignments sourceGaps{.classes = 64, .objects = 64};
constexpr GroupAlignments generatedGaps{.classes = 512, .objects = 256};

} // namespace

size_t alignmentOfGroup(uint32_t hash, size_t gap) {
  constexpr uint32_t runLengths[] = {512, 64, 8};
  for (uint32_t run : runLengths)
    if (hash % run == 0)
      return run * gap;
  return gap;
}

std::optional<GroupAlignments> SourceGroups::enter(std::string_view className, bool isHidden, bool isJdk) {
  uint32_t hash = hashName(isJdk ? packageNameOf(className) : className.substr(0, className.find('$')));
  if (std::exchange(current, hash) == hash)
    return std::nullopt;
  GroupAlignments gaps = isHidden ? generatedGaps : sourceGaps;
  return GroupAlignments{alignmentOfGroup(hash, gaps.classes), alignmentOfGroup(hash, gaps.objects)};
}

} // namespace jaot
