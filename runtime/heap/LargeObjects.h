// Objects that have a run of pages to themselves, and never move. They age like the others, by bits in their
// headers, so that a short-lived buffer costs no full collection.
#pragma once

#include "runtime/heap/Space.h"

#include <vector>

namespace jaot::gc {

/// About where rounding up to pages wastes less than the unused end of a block would.
constexpr size_t largeObjectSize = 10 * kilobyte;

class LargeObjects {
public:
  Extent allocate(size_t bytes);

  /// The object that has this page, if the page is in use. Its block is of the kind Large.
  static Object *owning(Address address);

  // Each frees the objects that lack keptBit, and makes the others older.
  void sweepYoung();
  void sweepAll();

  size_t oldBytes() const { return bytesInOld; }

  template <class Visit>
  void forEach(Visit visit) const {
    for (const std::vector<Object *> *objects : {&young, &old})
      for (Object *object : *objects)
        visit(*object);
  }

private:
  void keepOld(Object &object);

  std::vector<Object *> young;
  std::vector<Object *> old;
  size_t bytesInOld = 0;
};

extern constinit LargeObjects largeObjects;

} // namespace jaot::gc
