// A class's references lie side by side, so that the collector scans few runs. Primitives, largest first,
// take the lowest hole that fits, those that the superclasses left included.
#include "runtime/loader/FieldLayout.h"

#include <algorithm>
#include <vector>

namespace jaot {
namespace {

constexpr uint32_t referenceSize = sizeof(Ref);

uint32_t alignUp(uint32_t offset, uint32_t alignment) { return (offset + alignment - 1) & ~(alignment - 1); }
uint32_t sizeOf(const Field &field) { return 1U << sizeShiftOf(field.type); }

class Space {
public:
  explicit Space(uint32_t start) : end(start) {}

  /// Ranges come in rising order.
  void occupy(uint32_t offset, uint32_t size) {
    if (offset > end)
      holes.push_back({end, offset});
    end = offset + size;
  }

  uint32_t allocate(uint32_t size, uint32_t alignment) {
    for (auto hole = holes.begin(); hole != holes.end(); ++hole) {
      uint32_t offset = alignUp(hole->start, alignment);
      if (offset + size > hole->end)
        continue;
      Hole before{hole->start, offset};
      hole->start = offset + size;
      if (before.start != before.end)
        holes.insert(hole, before);
      return offset;
    }
    uint32_t offset = alignUp(end, alignment);
    occupy(offset, size);
    return offset;
  }

  uint32_t top() const { return end; }

private:
  struct Hole {
    uint32_t start;
    uint32_t end;
  };

  std::vector<Hole> holes;
  uint32_t end;
};

Space spaceLeftBy(const Class *super) {
  std::vector<const Field *> inherited;
  for (; super; super = super->super)
    for (const Field &field : super->fields)
      if (!field.isStatic())
        inherited.push_back(&field);
  std::ranges::sort(inherited, {}, &Field::offset);
  Space space(layout::headerSize);
  for (const Field *field : inherited)
    space.occupy(field->offset, sizeOf(*field));
  return space;
}

void placePrimitives(Class &klass, bool statics, Space &space) {
  for (uint32_t size = sizeof(jlong); size > 0; size /= 2)
    for (Field &field : klass.fields)
      if (field.isStatic() == statics && field.type != Type::Reference && sizeOf(field) == size)
        field.offset = space.allocate(size, size);
}

ReferenceRun placeReferences(Class &klass, bool statics, Space &space) {
  auto belongs = [&](const Field &field) {
    return field.isStatic() == statics && field.type == Type::Reference;
  };
  auto count = static_cast<uint32_t>(std::ranges::count_if(klass.fields, belongs));
  if (count == 0)
    return {};
  ReferenceRun run{space.allocate(count * referenceSize, referenceSize), 0};
  for (Field &field : klass.fields)
    if (belongs(field))
      field.offset = run.offset + referenceSize * run.count++;
  return run;
}

void addReferenceRun(Class &klass, ReferenceRun own) {
  CompactSpan<ReferenceRun> inherited =
      klass.super ? klass.super->referenceRuns : CompactSpan<ReferenceRun>();
  if (own.count == 0) {
    klass.referenceRuns = inherited;
    return;
  }
  std::vector<ReferenceRun> runs(inherited.begin(), inherited.end());
  auto adjacent = std::ranges::find(runs, own.offset,
                                    [](ReferenceRun run) { return run.offset + run.count * referenceSize; });
  if (adjacent != runs.end())
    adjacent->count += own.count;
  else
    runs.insert(std::ranges::upper_bound(runs, own.offset, {}, &ReferenceRun::offset), own);
  auto *copy = static_cast<ReferenceRun *>(klass.arena.allocateHot(runs.size() * sizeof(ReferenceRun)));
  std::ranges::copy(runs, copy);
  klass.referenceRuns = {copy, static_cast<uint32_t>(runs.size())};
}

} // namespace

void layOutFields(Class &klass) {
  Space instance = spaceLeftBy(klass.super);
  addReferenceRun(klass, placeReferences(klass, false, instance));
  placePrimitives(klass, false, instance);
  klass.instanceSize = alignUp(instance.top(), layout::objectAlignment);

  Space staticReferences(layout::arrayDataOffset(Type::Reference));
  placeReferences(klass, true, staticReferences);
  Space staticPrimitives(layout::arrayDataOffset(Type::Long));
  placePrimitives(klass, true, staticPrimitives);
}

} // namespace jaot
