// Moves the build's live objects into the snapshot.
#include "runtime/heap/HandleTable.h"
#include "runtime/heap/Heap.h"
#include "runtime/heap/InternTable.h"
#include "runtime/heap/Shape.h"
#include "runtime/heap/SnapshotHeap.h"
#include "runtime/loader/Known.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/loader/Module.h"
#include "runtime/loader/NameTable.h"
#include "runtime/loader/Slack.h"
#include "runtime/support/Fatal.h"
#include "runtime/threads/Safepoint.h"

#include <sys/mman.h>
#include <unordered_map>
#include <utility>
#include <vector>

namespace jaot {

using namespace gc;

namespace {

constinit KnownField<Object *> linkedSites("java/lang/Class", "linkedSites");
constinit KnownField<Object *> protectionDomain("java/lang/Class", "protectionDomain");

bool isMirror(const Object &object) { return object.klass->name == "java/lang/Class"; }

/// Copies depth first, so that what a class's code reads together shares pages. The originals stay intact:
/// they are ordinary garbage afterwards.
class Freezer {
public:
  explicit Freezer(Class &byteArrays) : byteArrays(byteArrays) {}

  void freezeFrom(Ref &root) {
    forward(root);
    while (!unscanned.empty()) {
      Object &object = *unscanned.back();
      unscanned.pop_back();
      bool isClass = isMirror(object);
      forEachSlot(object, [&](Ref &slot) {
        auto is = [&](const KnownField<Object *> &field) {
          return isClass && slot.bits && &slot == &object.at<Ref>(field.field().offset);
        };
        if (is(linkedSites))
          linkingClasses.push_back(&classOf(static_cast<Mirror &>(object)));
        else if (is(protectionDomain))
          domains.push_back(&slot);
        else
          forward(slot);
      });
    }
  }

  void freezeIfMirror(Ref &root) {
    if (!root.bits || !isMirror(*root.get()))
      return;
    leaveSlackBefore(classOf(static_cast<Mirror &>(*root.get())));
    freezeFrom(root);
  }

  /// Compiled code has no use for these. A new lambda or concatenation may enlarge a link table, and a domain
  /// has the name of its jar.
  void freezeTablesAndDomains() {
    while (!linkingClasses.empty() || !domains.empty()) {
      for (Class *klass : std::exchange(linkingClasses, {})) {
        leaveSlackBefore(*klass);
        freezeFrom(klass->mirror()->at<Ref>(linkedSites.field().offset));
      }
      for (Ref *domain : std::exchange(domains, {}))
        freezeFrom(*domain);
    }
  }

  void freezeLiteral(Ref &root) {
    constexpr uint32_t groupSize = 8;
    constexpr size_t gap = 256;
    Address start = top;
    freezeFrom(root);
    if (top == start)
      return;
    if (uint32_t hash = hashName({static_cast<const char *>(memoryAt(last)), top - last});
        hash % groupSize == 0)
      alignTo(alignmentOfGroup(hash / groupSize, gap));
  }

  /// Only a program's objects are ever moved by an edit.
  void alignTo(size_t alignment) {
    if (snapshotTop() == layout::snapshotHeap || top % alignment == 0)
      return;
    Address data = top + layout::arrayDataOffset(Type::Byte);
    auto &slack = static_cast<Array &>(objectAt(top));
    top = alignUp(data, alignment);
    slack.klass = &byteArrays;
    slack.length = static_cast<jint>(top - data);
  }

  Address top = snapshotTop();

private:
  void leaveSlackBefore(const Class &klass) {
    if (klass.isArray())
      return;
    if (auto start = groups.enter(klass.name, klass.isHidden, klass.module->isJdk))
      alignTo(start->objects);
  }

  void forward(Ref &slot) {
    if (addressOf(slot.get()) < layout::heap)
      return;
    Ref &frozen = copies[slot.bits];
    if (!frozen.bits)
      frozen = Ref::to(&copy(*slot.get()));
    slot = frozen;
  }

  Object &copy(const Object &original) {
    size_t size = objectSize(original);
    if (size > layout::snapshotEnd - top)
      fatal("the objects made at build time do not fit in the snapshot");
    Object &frozen = objectAt(last = top);
    std::memcpy(memoryAt(top), &original, size);
    top += size;
    setStatus(frozen, statusOf(frozen) & ~layout::collectorMask);
    unscanned.push_back(&frozen);
    return frozen;
  }

  Class &byteArrays;
  SourceGroups groups;
  std::unordered_map<uint32_t, Ref> copies;
  std::vector<Object *> unscanned;
  std::vector<Class *> linkingClasses;
  std::vector<Ref *> domains;
  Address last = top;
};

void mapSnapshotHeap() {
  if (mmap(memoryAt(layout::snapshotHeap), layout::snapshotEnd - layout::snapshotHeap, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0) == MAP_FAILED)
    fatal("there is not enough address space for the snapshot");
}

void freezeReachableObjects(Class &byteArrays) {
  Freezer freezer(byteArrays);
  auto freezeThreadRoot = [&](Object *&root) {
    Ref slot = Ref::to(root);
    freezer.freezeFrom(slot);
    root = slot.get();
  };
  visitThreadRoots({[](const void *, const void *) {}, freezeThreadRoot}, false);
  auto freezeHandles = [&](bool areWeak, void (Freezer::*freeze)(Ref &)) {
    for (HandleChunk *chunk : changedHandleChunks())
      if ((chunk->kind == HandleKind::Weak) == areWeak)
        for (Ref &slot : chunk->slots)
          (freezer.*freeze)(slot);
  };
  freezeHandles(false, &Freezer::freezeIfMirror);
  freezer.alignTo(ampleSlack);
  freezeHandles(false, &Freezer::freezeFrom);
  forEachSnapshotObject(
      [&](Object &object) { forEachSlot(object, [&](Ref &slot) { freezer.freezeFrom(slot); }); });
  freezer.alignTo(ampleSlack);
  freezeHandles(true, &Freezer::freezeLiteral);
  freezer.alignTo(ampleSlack);
  freezer.freezeTablesAndDomains();
  extendSnapshot(freezer.top);
}

} // namespace

void freezeHeap(Class &byteArrays) {
  if (snapshotTop() == layout::snapshotHeap)
    mapSnapshotHeap();
  atSafepoint([&] { freezeReachableObjects(byteArrays); });
  freezeInternTable();
}

} // namespace jaot
