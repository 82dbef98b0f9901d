#include "compiler/analysis/Profile.h"

#include "runtime/profile/RecordedClasses.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

#include <algorithm>
#include <numeric>

namespace jaot {
namespace {

constexpr double hotShare = 0.995;
/// A long run of one loop must not make all else look cold, as the next input may weigh the parts otherwise.
constexpr uint64_t alwaysHotCount = 10'000;
constexpr uint64_t neverHotCount = 50;

using ClassesByName = llvm::StringMap<Class *>;

ReceiverProfile bindReceivers(const std::map<std::string, uint64_t> &counts, const ClassesByName &classes) {
  ReceiverProfile bound;
  for (const auto &[name, count] : counts) {
    bound.total += count;
    if (Class *klass = classes.lookup(name); klass && (klass->isArray() || !klass->isAbstract()))
      bound.classes.emplace_back(klass, count);
  }
  std::ranges::sort(bound.classes, std::greater(),
                    [](auto each) { return std::pair(each.second, each.first); });
  return bound;
}

void addCounts(MethodProfile &bound, const RecordedMethod &counts, bool isCurrent,
               const ClassesByName &classes) {
  bound.calls += counts.calls;
  bound.work += counts.calls;
  for (auto [edge, count] : counts.edges)
    bound.work += count;
  if (!isCurrent)
    return;
  bound.edges = counts.edges;
  for (const auto &[index, receivers] : counts.receivers)
    bound.receivers[index] = bindReceivers(receivers, classes);
}

uint64_t findHotCount(const RecordedProfile &profile) {
  std::vector<uint64_t> counts;
  for (const auto &[key, method] : profile.methods) {
    counts.push_back(method.calls);
    for (auto [edge, count] : method.edges)
      counts.push_back(count);
  }
  std::ranges::sort(counts, std::greater());
  double remaining = hotShare * std::accumulate(counts.begin(), counts.end(), 0.0);
  for (uint64_t count : counts)
    if ((remaining -= static_cast<double>(count)) <= 0)
      return std::clamp(count, neverHotCount, alwaysHotCount);
  return 0;
}

} // namespace

uint64_t MethodProfile::countOf(uint32_t from, uint32_t to) const {
  auto found = edges.find({from, to});
  return found == edges.end() ? 0 : found->second;
}

Profile::Profile(const RecordedProfile &own, const RecordedProfile &jdk) : hotCount(findHotCount(own)) {
  ProfileNames names;
  ClassesByName classes;
  forEachClass([&](Class &klass) { classes.try_emplace(names.nameOf(klass), &klass); });

  for (const RecordedProfile *recorded : {&own, &jdk}) {
    for (const auto &[key, counts] : recorded->methods) {
      Class *holder = classes.lookup(key.holder);
      Method *method = holder ? holder->findMethod(key.name, key.descriptor) : nullptr;
      bool isOwn = recorded == &own;
      if (!method || (!isOwn && (!holder->isJdk() || ownOf(*method))))
        continue;
      methods[method].isOwn = isOwn;
      // The pack's profile was made from these very classes, and asking would unpack them all.
      addCounts(methods[method], counts, !isOwn || key.outline == outlineOf(*method), classes);
      // A recorded class's code may be unfit for a run, so no other code may inline it on a guess.
      for (auto &[index, receivers] : methods[method].receivers)
        llvm::erase_if(receivers.classes, [&](const auto &receiver) {
          return isStandIn(*receiver.first->loader) && receiver.first != holder;
        });
    }
  }
}

const MethodProfile *Profile::of(const Method &method) const {
  auto found = methods.find(&method);
  if (found == methods.end() && source)
    if (std::optional<MethodProfile> counts = source(method))
      found = methods.emplace(&method, std::move(*counts)).first;
  return found == methods.end() ? nullptr : &found->second;
}

const MethodProfile *Profile::ownOf(const Method &method) const {
  const MethodProfile *counts = of(method);
  return counts && counts->isOwn ? counts : nullptr;
}

bool Profile::isHot(const Method &method) const {
  const MethodProfile *counts = ownOf(method);
  return counts && isHot(static_cast<double>(counts->work));
}

} // namespace jaot
