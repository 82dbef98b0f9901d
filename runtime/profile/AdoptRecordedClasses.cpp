// The executable's half of RecordedClasses.h.
#include "runtime/boot/BootState.h"
#include "runtime/interpreter/Routine.h"
#include "runtime/jit/CompileQueue.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/profile/RecordedClasses.h"

#include <algorithm>
#include <unordered_set>

namespace jaot {
namespace {

using State = RecordedClassEntry::State;

constinit KnownField<Object *> classLoaderField("java/lang/Class", "classLoader");
constinit KnownField<Object *> protectionDomainField("java/lang/Class", "protectionDomain");
constinit KnownField<Object *> linkedSitesField("java/lang/Class", "linkedSites");

std::span<RecordedClassEntry> allEntries() {
  const RecordedClassTable *table = vmOptions().isBuildTime ? nullptr : bootState().recordedClasses.get();
  return table ? std::span(table->entries.begin(), table->entries.end()) : std::span<RecordedClassEntry>();
}

RecordedClassEntry *entryOf(const Class &klass) {
  auto addressOf = [](const RecordedClassEntry &entry) -> const Class * { return entry.klass; };
  auto found = std::ranges::lower_bound(allEntries(), &klass, {}, addressOf);
  return found != allEntries().end() && found->klass == &klass ? &*found : nullptr;
}

/// Which methods a package-private one overrides depends on the loader, so the tables are compared too.
bool isSameClass(const Class &recorded, const Class &fresh) {
  auto isSameMethod = [&](const Method *ours, const Method *theirs) {
    return ours && theirs && ours->holder == &recorded ? theirs == &fresh.methods[ours->index()]
                                                       : ours == theirs;
  };
  return recorded.name == fresh.name && std::ranges::equal(recorded.file().bytes, fresh.file().bytes) &&
         recorded.super.get() == fresh.super.get() &&
         std::ranges::equal(recorded.interfaces, fresh.interfaces, {}, &Compact<Class>::get,
                            &Compact<Class>::get) &&
         std::ranges::equal(recorded.vtable, fresh.vtable, isSameMethod) &&
         std::ranges::equal(recorded.methods, fresh.methods, {}, &Method::dispatchIndex,
                            &Method::dispatchIndex);
}

/// With its arrays. The mirror is in the snapshot, so it keeps the loader alive for good.
void moveToLoaderOf(const Class &fresh, Class &moved, Object *protectionDomain) {
  protectionDomainField.set(*moved.mirror(), protectionDomain);
  for (Class *klass = &moved; klass; klass = klass->arrayClass) {
    klass->loader = fresh.loader;
    klass->module = fresh.module;
    classLoaderField.set(*klass->mirror(), classLoaderOf(*fresh.loader));
    updateModuleOfMirror(*klass);
  }
}

/// Leaves it as if it had just been loaded, with nothing that came from the stand-in's answers.
void setCodeAside(RecordedClassEntry &entry) {
  Class &klass = *entry.klass;
  for (Method &method : klass.methods) {
    entry.code[method.index()] = method.isCompiled ? method.code : 0;
    method.isCompiled = false;
  }
  forEachCodeSlot(klass, [](CodeAddress &slot, Method *method, bool dispatches) {
    if (!method || !method->isCompiled)
      slot = interpreter::addressOfStub(dispatches ? jaotInterpretSelected : jaotInterpretDirect);
  });
  linkedSitesField.set(*klass.mirror(), nullptr);
  klass.nestHost = nullptr;
  klass.state = ClassState::Loaded;
}

void resolveAgain(const RecordedClassEntry::Resolution &resolution) {
  Class &holder = *resolution.user->holder;
  ConstantTag tag = holder.file().pool.tag(resolution.index);
  if (tag == ConstantTag::Class)
    resolveClass(holder, resolution.index);
  else if (tag == ConstantTag::FieldRef)
    resolveField(*resolution.user, resolution.index, resolution.opcode);
  else
    resolveMethod(holder, resolution.index, resolution.opcode);
}

/// Gathers the recorded classes that this one's code relies on. Gives a class for whose name some loader now
/// has another, if there is one; throws if it has none.
const Class *findDisagreement(RecordedClassEntry &first, std::vector<RecordedClassEntry *> &group) {
  std::unordered_set<const RecordedClassEntry *> seen{&first};
  group.push_back(&first);
  for (size_t next = 0; next < group.size(); ++next) {
    for (Class *named : group[next]->named) {
      if (&loadClass(*group[next]->klass->loader, named->name) != named)
        return named;
      RecordedClassEntry *entry = entryOf(*named);
      if (entry && entry->state != State::Active && seen.insert(entry).second)
        group.push_back(entry);
    }
  }
  return nullptr;
}

// With the same classes, resolution finds the same members; it is repeated for its checks of access and its
// loader constraints. JVMS 5.4 lets all this be done early, as long as no error shows before its time.
void activate(std::span<RecordedClassEntry *const> group) {
  for (RecordedClassEntry *entry : group) {
    linkClass(*entry->klass);
    std::ranges::for_each(entry->resolutions, resolveAgain);
  }
  for (RecordedClassEntry *entry : group)
    if (entry->wasInitialized)
      initializeClass(*entry->klass);
  for (RecordedClassEntry *entry : group) {
    for (Method &method : entry->klass->methods)
      if (CodeAddress code = entry->code[method.index()])
        interpreter::setMachineCode(method, code);
    entry->state = State::Active;
    jit::report(concat(entry->klass->externalName(), " runs the code that was compiled from the profile"));
  }
}

} // namespace

Class *adoptRecordedClass(const Class &fresh, Object *protectionDomain) {
  for (RecordedClassEntry &entry : allEntries()) {
    State waiting = State::Waiting;
    if (!isSameClass(*entry.klass, fresh) || !entry.state.compare_exchange_strong(waiting, State::Adopted))
      continue;
    moveToLoaderOf(fresh, *entry.klass, protectionDomain);
    for (Class *generated : entry.generated)
      moveToLoaderOf(fresh, *generated, protectionDomain);
    setCodeAside(entry);
    return entry.klass;
  }
  return nullptr;
}

// A class that is missing now may be defined later, so each method's first call tries again, up to a point.
void activateRecordedClass(Class &klass) {
  constexpr uint8_t maxAttempts = 16;
  RecordedClassEntry *entry = entryOf(klass);
  if (!entry || entry->state != State::Adopted || entry->attempts >= maxAttempts ||
      entry->isBeingChecked.exchange(true))
    return;
  ++entry->attempts;
  std::vector<RecordedClassEntry *> group;
  const Class *other = nullptr;
  Object *error = catchJava([&] {
    if (other = findDisagreement(*entry, group); !other)
      activate(group);
  });
  if (other)
    entry->attempts = maxAttempts;
  if (other || error)
    jit::report(concat(klass.externalName(), " is interpreted: ",
                       other ? other->externalName() + " is not the class that the profile saw"
                             : "linking it ahead threw " + error->klass->externalName()));
  entry->isBeingChecked = false;
}

} // namespace jaot
