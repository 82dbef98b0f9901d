#include "runtime/threads/JavaStack.h"

#include <algorithm>

namespace jaot {

void LockStack::grow() {
  size_t capacity = 2 * (end - begin);
  auto **storage = new Object *[capacity + 1]();
  Object **entries = storage + 1; // Above the null entry that ends a search.
  top = std::copy(begin, top, entries);
  freeGrownEntries();
  begin = entries;
  end = entries + capacity;
}

void LockStack::clear() {
  freeGrownEntries();
  top = begin = inlineEntries + 1;
  end = std::end(inlineEntries);
}

void LockStack::freeGrownEntries() {
  if (begin != inlineEntries + 1)
    delete[] (begin - 1);
}

} // namespace jaot
