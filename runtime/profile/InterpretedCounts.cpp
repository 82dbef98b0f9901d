#include "runtime/profile/InterpretedCounts.h"

#include "runtime/interpreter/Routine.h"
#include "runtime/profile/RecordedClasses.h"
#include "runtime/threads/Futex.h"

#include <algorithm>

namespace jaot {
namespace {

constinit LeafMutex lock;
constinit std::vector<Class *> hotClasses;

/// A hidden class cannot be told again by its bytes: its class data is as much a part of it.
bool isRecordable(const Class &klass) {
  bool isFromBuild = layout::inSnapshot(reinterpret_cast<uintptr_t>(&klass)) && klass.loader->isBuiltIn();
  return !klass.inStore && !klass.isHidden && !isFromBuild;
}

/// The hot classes, and all others defined at run time that the compiler will need to see with them.
void addClasses(RecordedProfile &profile, const ProfileNames &names) {
  std::map<const Loader *, std::string> loaderNames;
  std::vector<const Class *> pending(hotClasses.begin(), hotClasses.end());
  while (!pending.empty()) {
    const Class &klass = *pending.back();
    pending.pop_back();
    auto [entry, isNew] = profile.classes.try_emplace(names.nameOf(klass));
    if (!isNew)
      continue;
    RecordedClass &recorded = entry->second;
    recorded.loader = loaderNames.try_emplace(klass.loader, entry->first).first->second;
    recorded.bytes.assign(klass.file().bytes.begin(), klass.file().bytes.end());
    forEachNameIn(klass, [&](std::string_view name) {
      const Class *used = peekClass(*klass.loader, name);
      if (used && used != &klass && recorded.uses.insert(names.nameOf(*used)).second && isRecordable(*used))
        pending.push_back(used);
    });
  }
}

} // namespace

void keepForProfile(Class &klass) {
  std::lock_guard guard(lock);
  if (!isRecordable(klass) || std::ranges::count(hotClasses, &klass) > 0)
    return;
  hotClasses.push_back(&klass);
  Handle::make(klass.mirror());
}

void addInterpretedCounts(RecordedProfile &profile, const ProfileNames &names) {
  addClasses(profile, names);
  interpreter::forEachRoutine([&](const interpreter::Routine &routine) {
    const Class &holder = *routine.method->holder;
    if (!holder.inStore && (holder.isHidden || !profile.classes.contains(names.nameOf(holder))))
      return;
    interpreter::Observations seen = routine.observations();
    RecordedMethod &counts = profile.methods[names.keyOf(*routine.method)];
    counts.calls += seen.calls;
    for (auto [edge, count] : seen.edges)
      counts.edges[edge] += count;
    for (const ReceiverCounter &site : seen.receivers)
      site.addTo(profile, names);
  });
}

} // namespace jaot
