#include "runtime/profile/Counters.h"

#include "runtime/loader/Class.h"
#include "runtime/profile/ProfileFormat.h"
#include "runtime/support/Concat.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's names
extern "C" [[gnu::weak]] jaot::EdgeCounter __start_jaot_edges[], __stop_jaot_edges[];
extern "C" [[gnu::weak]] jaot::ReceiverCounter __start_jaot_receivers[], __stop_jaot_receivers[];
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace jaot {
namespace {

RecordedProfile gatherCounts() {
  RecordedProfile profile;
  ProfileNames names;
  auto countsOf = [&](const Method &method) -> RecordedMethod & {
    return profile.methods[names.keyOf(method)];
  };
  for (const EdgeCounter &edge : std::span(__start_jaot_edges, __stop_jaot_edges)) {
    if (edge.count == 0)
      continue;
    RecordedMethod &counts = countsOf(*edge.method);
    (edge.from == EdgeCounter::caller ? counts.calls : counts.edges[{edge.from, edge.to}]) += edge.count;
  }
  for (const ReceiverCounter &site : std::span(__start_jaot_receivers, __stop_jaot_receivers)) {
    auto add = [&](const std::string &name, uint64_t count) {
      if (count > 0)
        countsOf(*site.method).receivers[site.bytecodeIndex][name] += count;
    };
    for (unsigned slot = 0; slot < ReceiverCounter::width; ++slot)
      if (site.classes[slot])
        add(names.nameOf(*site.classes[slot]), site.counts[slot]);
    add(std::string(otherReceivers), site.others);
  }
  return profile;
}

bool writeText(const char *path, const std::string &text) {
  std::FILE *file = std::fopen(path, "we");
  if (!file)
    return false;
  bool isWhole = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  return std::fclose(file) == 0 && isWhole;
}

} // namespace

// The classes that came first need not be the common ones, so the rarest gives way once the misses outweigh
// it.
void jaotCountReceiver(ReceiverCounter *counter, Compact<Class> receiver) {
  for (unsigned slot = 0; slot < ReceiverCounter::width; ++slot) {
    if (counter->classes[slot] == receiver) {
      ++counter->counts[slot];
      return;
    }
  }
  constexpr uint64_t patience = 16;
  uint64_t *rarest = std::ranges::min_element(counter->counts);
  if (receiver->canUnload || *rarest * patience > counter->others) {
    ++counter->others;
    return;
  }
  counter->others += std::exchange(*rarest, 1);
  counter->classes[rarest - counter->counts] = receiver;
}

void writeProfile() {
  if (+__start_jaot_edges == +__stop_jaot_edges)
    return;
  const char *given = std::getenv("JAOT_PROFILE");
  const char *path = given && *given ? given : "jaot.profile";
  if (!writeText(path, printProfile(gatherCounts())))
    std::fprintf(stderr, "Error: cannot write the profile %s: %s\n", path, std::strerror(errno));
}

} // namespace jaot
