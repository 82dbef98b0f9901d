#include "runtime/jit/Compilation.h"

#include "runtime/heap/Heap.h"

namespace jaot::jit {

Compilation::Compilation(Candidate &candidate, Level level)
    : candidate(candidate), level(level), loop(candidate.loop) {
  dependOn(*candidate.method.holder);
}

Compilation::~Compilation() {
  for (Object *object : pinned)
    unpinObject(*object);
  for (Handle mirror : mirrors)
    mirror.release();
  for (Dependency &dependency : dependencies)
    dependency.handle.release();
  freeCode(block);
}

void Compilation::embed(const Object &object, HandleKind kind) {
  auto *movable = const_cast<Object *>(&object);
  if (layout::inSnapshot(reinterpret_cast<uintptr_t>(movable)) || !pinned.insert(movable).second)
    return;
  pinObject(*movable);
  dependencies.push_back({Handle::make(movable, kind), true});
}

void Compilation::dependOn(const Class &klass) {
  if (!klass.canUnload || !classes.insert(&klass).second)
    return;
  mirrors.push_back(Handle::make(klass.mirror()));
  dependencies.push_back({Handle::make(klass.mirror(), HandleKind::WeakInFullCollection), false});
}

} // namespace jaot::jit
