#include "runtime/profile/Counters.h"

#include "runtime/loader/Class.h"
#include "runtime/profile/InterpretedCounts.h"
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
  for (const EdgeCounter &edge : std::span(__start_jaot_edges, __stop_jaot_edges)) {
    if (edge.count == 0)
      continue;
    RecordedMethod &counts = profile.methods[names.keyOf(*edge.method)];
    (edge.from == EdgeCounter::caller ? counts.calls : counts.edges[{edge.from, edge.to}]) += edge.count;
  }
  for (const ReceiverCounter &site : std::span(__start_jaot_receivers, __stop_jaot_receivers))
    site.addTo(profile, names);
  addInterpretedCounts(profile, names);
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
void ReceiverCounter::add(Class &receiver) {
  for (unsigned slot = 0; slot < width; ++slot) {
    if (classes[slot] == &receiver) {
      ++counts[slot];
      return;
    }
  }
  constexpr uint64_t patience = 16;
  uint64_t *rarest = std::ranges::min_element(counts);
  if (*rarest * patience > others) {
    ++others;
    return;
  }
  others += std::exchange(*rarest, 1);
  classes[rarest - counts] = &receiver;
}

void ReceiverCounter::addTo(RecordedProfile &profile, const ProfileNames &names) const {
  auto addCount = [&](const std::string &name, uint64_t count) {
    if (count > 0)
      profile.methods[names.keyOf(*method)].receivers[bytecodeIndex][name] += count;
  };
  for (unsigned slot = 0; slot < width; ++slot)
    if (classes[slot])
      addCount(names.nameOf(*classes[slot]), counts[slot]);
  addCount(std::string(otherReceivers), others);
}

void jaotCountReceiver(ReceiverCounter *counter, Compact<Class> receiver) {
  if (receiver->canUnload)
    ++counter->others;
  else
    counter->add(*receiver);
}

bool isRecordingProfile() { return +__start_jaot_edges != +__stop_jaot_edges; }

void writeProfile() {
  if (!isRecordingProfile())
    return;
  const char *given = std::getenv("JAOT_PROFILE");
  const char *path = given && *given ? given : "jaot.profile";
  if (!writeText(path, printProfile(gatherCounts())))
    std::fprintf(stderr, "Error: cannot write the profile %s: %s\n", path, std::strerror(errno));
}

} // namespace jaot
