#include "runtime/invoke/LinkTable.h"

#include "runtime/heap/Heap.h"
#include "runtime/loader/Known.h"
#include "runtime/threads/Mutex.h"

#include <mutex>

namespace jaot {
namespace {

constinit KnownClass objectClass("java/lang/Object");
constinit KnownField<ObjectArray *> linkedSites("java/lang/Class", "linkedSites");

/// Guards every table. Its holder allocates nothing.
constinit Mutex linkMutex;

/// An open-addressed hash table: an Object[] of the records' int[], and then two references for each record.
class Table {
public:
  explicit Table(ObjectArray *references) : references(references) {}

  static Table allocate(uint32_t capacity) {
    ObjectArray *references = allocateObjectArray(objectClass.get(), static_cast<jint>(1 + 2 * capacity));
    references->set(
        0, allocatePrimitiveArray<jint>(static_cast<jint>(1 + capacity * sizeof(Record) / sizeof(jint))));
    return Table(references);
  }

  uint32_t capacity() const { return references ? references->length / 2 : 0; }
  bool hasRoom() const { return references && (count() + 1) * 4 <= capacity() * 3; }

  std::optional<Link> find(LinkKey key) const {
    if (!references)
      return std::nullopt;
    uint32_t index = indexOf(key);
    return record(index).key == key ? std::optional(linkAt(index)) : std::nullopt;
  }

  void add(LinkKey key, Link link) const {
    uint32_t index = indexOf(key);
    record(index) = {key, link.target, link.hasFailed};
    references->set(valueIndex(index), link.value);
    references->set(valueIndex(index) + 1, link.keeper);
    ++count();
  }

  void addAll(const Table &other) const {
    for (uint32_t index = 0; index < other.capacity(); ++index)
      if (other.record(index).key != unused)
        add(other.record(index).key, other.linkAt(index));
  }

  ObjectArray *references;

private:
  static constexpr LinkKey unused{0};

  struct Record {
    LinkKey key;
    Compact<Method> target;
    uint32_t hasFailed;
  };

  uint32_t &count() const {
    return *reinterpret_cast<uint32_t *>(static_cast<IntArray *>(references->get(0))->data());
  }
  Record &record(uint32_t index) const { return reinterpret_cast<Record *>(&count() + 1)[index]; }
  static jint valueIndex(uint32_t index) { return static_cast<jint>(1 + 2 * index); }

  Link linkAt(uint32_t index) const {
    return {record(index).target, references->get(valueIndex(index)), references->get(valueIndex(index) + 1),
            record(index).hasFailed != 0};
  }

  /// Of the key's record, or of the unused one that it would take.
  uint32_t indexOf(LinkKey key) const {
    constexpr uint32_t goldenRatio = 0x9E37'79B9;
    auto index = static_cast<uint32_t>(uint64_t{static_cast<uint32_t>(key) * goldenRatio} * capacity() >> 32);
    while (record(index).key != key && record(index).key != unused)
      index = (index + 1) % capacity();
    return index;
  }
};

Table tableOf(Class &klass) { return Table(linkedSites.get(*klass.mirror())); }

} // namespace

std::optional<Link> findLink(Class &klass, LinkKey key) {
  std::lock_guard lock(linkMutex);
  return tableOf(klass).find(key);
}

Link recordLink(Class &klass, LinkKey key, Link link) {
  constexpr uint32_t firstCapacity = 4;
  for (Table larger(nullptr);;) {
    std::unique_lock lock(linkMutex);
    Table table = tableOf(klass);
    if (std::optional<Link> earlier = table.find(key))
      return *earlier;
    if (larger.capacity() > table.capacity()) {
      larger.addAll(table);
      linkedSites.set(*klass.mirror(), larger.references);
      table = larger;
    }
    if (table.hasRoom()) {
      table.add(key, link);
      return link;
    }
    lock.unlock();
    larger = Table::allocate(std::max(firstCapacity, 2 * table.capacity()));
  }
}

} // namespace jaot
