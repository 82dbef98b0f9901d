#include "compiler/analysis/Hierarchy.h"

#include "compiler/analysis/Constants.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Module.h"
#include "runtime/loader/Resolution.h"

#include <llvm/ADT/STLExtras.h>

namespace jaot {
namespace {

/// What Java programs nearly always put behind these types.
constexpr std::pair<std::string_view, std::string_view> usualImplementations[] = {
    {"java/lang/CharSequence", "java/lang/String"},
    {"java/lang/Iterable", "java/util/ArrayList"},
    {"java/util/Collection", "java/util/ArrayList"},
    {"java/util/List", "java/util/ArrayList"},
    {"java/util/ArrayList", "java/util/ArrayList"},
    {"java/util/Map", "java/util/HashMap"},
    {"java/util/HashMap", "java/util/HashMap"},
    {"java/util/Map$Entry", "java/util/HashMap$Node"},
    {"java/util/Set", "java/util/HashSet"},
    {"java/util/Deque", "java/util/ArrayDeque"},
    {"java/util/concurrent/ConcurrentMap", "java/util/concurrent/ConcurrentHashMap"},
    {"java/util/concurrent/locks/Lock", "java/util/concurrent/locks/ReentrantLock"},
};

template <class Subtypes>
void addToSupertypes(Subtypes &subtypes, Class &klass, Class &supertype) {
  std::vector<Class *> &list = subtypes[&supertype];
  if (!list.empty() && list.back() == &klass)
    return;
  list.push_back(&klass);
  // Object's methods are called on everything, so no guess about them is worth its guard.
  if (supertype.super && supertype.super->super)
    addToSupertypes(subtypes, klass, *supertype.super);
  for (Class *interface : supertype.interfaces)
    addToSupertypes(subtypes, klass, *interface);
}

} // namespace

LikelyTarget *targetFor(llvm::SmallVectorImpl<LikelyTarget> &targets, Method *selected) {
  if (!selected)
    return nullptr;
  auto *known = llvm::find_if(targets, [&](const LikelyTarget &target) { return target.method == selected; });
  return known != targets.end() ? known : &targets.emplace_back(selected);
}

Hierarchy::Hierarchy(const Program &program)
    : isPack(program.kind == ProgramKind::JdkPack), isSealed(program.isSealed) {
  tables->fieldValues = program.sightings.fieldValues;
  auto &subtypes = tables->subtypes;
  forEachClass([&](Class &klass) {
    if (klass.kind == ClassKind::Instance && !klass.isAbstract() && klass.super && !klass.canUnload &&
        klass.loader->isBuiltIn())
      addToSupertypes(subtypes[AllLoaded], klass, klass);
  });

  for (Class *klass : program.sightings.instantiated)
    if (klass->super)
      addToSupertypes(subtypes[InstantiatedByApplication], *klass, *klass);
  for (auto [type, implementation] : usualImplementations)
    subtypes[Usual][&jdkClass(type)].push_back(&jdkClass(implementation));
}

Hierarchy Hierarchy::noting(std::set<Question> &asked) const {
  Hierarchy copy = *this;
  copy.questions = &asked;
  return copy;
}

std::span<Class *const> Hierarchy::subtypesFor(const Question &question) const {
  if (questions)
    questions->insert(question);
  auto found = tables->subtypes[question.source].find(question.bound);
  return found == tables->subtypes[question.source].end() ? std::span<Class *const>() : found->second;
}

llvm::SmallVector<LikelyTarget, 2> Hierarchy::likelyTargets(Source source, Class &bound, Method &resolved,
                                                            unsigned limit) const {
  llvm::SmallVector<LikelyTarget, 2> targets;
  for (Class *receiver : subtypesFor({&bound, &resolved, source, static_cast<uint8_t>(limit)})) {
    Method *selected =
        receiver->isSubtypeOf(*resolved.holder) ? trySelectMethod(*receiver, resolved) : nullptr;
    if (LikelyTarget *target = targetFor(targets, selected))
      target->receivers.push_back(receiver);
    if (targets.size() > limit)
      return {};
  }
  return targets;
}

size_t Hierarchy::countSubtypes(Class &bound) const { return subtypesFor({&bound}).size(); }

bool Hierarchy::knowsAllSubtypes(const Class &type) const { return isSealed && !type.module->isJdk; }

bool Hierarchy::areAllTargets(Class &bound, llvm::ArrayRef<LikelyTarget> targets) const {
  if (!knowsAllSubtypes(bound))
    return false;
  size_t covered = 0;
  for (const LikelyTarget &target : targets)
    covered +=
        llvm::count_if(target.receivers, [&](const Class *klass) { return klass->isSubtypeOf(bound); });
  return covered > 0 && covered == countSubtypes(bound);
}

} // namespace jaot
