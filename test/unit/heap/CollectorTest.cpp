// Mutates a random object graph and a model of it side by side, and compares the two across collections.
// The classes are made by hand, so no JDK is needed. A process has one heap, so each test runs in its own.
#include "runtime/boot/Options.h"
#include "runtime/heap/Heap.h"
#include "runtime/heap/History.h"
#include "runtime/heap/Space.h"
#include "runtime/loader/Class.h"
#include "runtime/support/Concat.h"
#include "runtime/support/Fatal.h"
#include "runtime/threads/Thread.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <random>
#include <unordered_map>
#include <utility>

namespace jaot {
namespace {

using gc::megabyte;

void require(bool condition, std::string_view what) {
  if (!condition)
    fatal(concat("expected that ", what));
}

Class &makeClass(ClassKind kind, Type elementType) {
  auto &klass = *new (allocateMetadata(sizeof(Class))) Class();
  klass.self = &klass;
  klass.kind = kind;
  klass.elementType = elementType;
  klass.name = klass.arena.makeSymbol("Sample");
  return klass;
}

/// A node has its number at one offset, between two runs of two references.
constexpr uint32_t numberOffset = 16;
constexpr uint32_t nodeSlotOffsets[] = {8, 12, 24, 28};

Class &makeNodeClass() {
  Class &klass = makeClass(ClassKind::Instance, Type::Void);
  klass.instanceSize = 32;
  klass.referenceRuns = klass.arena.allocateArray<ReferenceRun>(2);
  klass.referenceRuns[0] = {nodeSlotOffsets[0], 2};
  klass.referenceRuns[1] = {nodeSlotOffsets[2], 2};
  return klass;
}

struct Classes {
  Class &node = makeNodeClass();
  Class &references = makeClass(ClassKind::ObjectArray, Type::Reference);
  Class &bytes = makeClass(ClassKind::PrimitiveArray, Type::Byte);
};

template <class Body>
void inFreshVm(const VmOptions &options, Body body) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  auto run = [&] {
    currentVmOptions = options;
    initializeMetadata(MetadataMode::Fresh);
    initializeHeap();
    attachMainThread();
    body(Classes());
    std::_Exit(0);
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(0), "");
}

class GraphAndModel {
public:
  GraphAndModel(const Classes &classes, unsigned seed, size_t rootCount)
      : classes(classes), random(seed), roots(rootCount) {
    for (Root &root : roots) {
      Pair value = create();
      root = {Handle::make(value.object), value.model};
    }
  }

  void mutate(size_t steps) {
    for (size_t step = 0; step < steps; ++step) {
      Pair holder = wander();
      unsigned choice = below(100);
      if (choice < 8) {
        Root &root = roots[below(roots.size())];
        Pair value = choice < 6 ? create() : holder;
        root.handle.set(value.object);
        root.model = value.model;
      } else if (choice < 12) {
        holder.model->hash = identityHash(*holder.object);
      } else if (choice < 14) {
        watchWeakly(holder);
      } else if (!holder.model->edges.empty()) {
        link(holder, choice < 70 ? create() : choice < 90 ? wander() : Pair{});
      }
    }
  }

  void compare() {
    std::unordered_map<Model *, Object *> seen;
    std::vector<Pair> unvisited;
    auto reach = [&](Pair pair) {
      require(!pair.object == !pair.model, "a slot is null exactly where the model's is");
      if (!pair.model)
        return;
      auto [entry, isNew] = seen.emplace(pair.model, pair.object);
      require(entry->second == pair.object, "all paths lead to the same copy");
      if (isNew)
        unvisited.push_back(pair);
    };
    for (const Root &root : roots)
      reach({root.handle.get(), root.model});
    while (!unvisited.empty()) {
      Pair pair = unvisited.back();
      unvisited.pop_back();
      compareContents(pair);
      for (size_t i = 0; i < pair.model->edges.size(); ++i)
        reach(follow(pair, i));
    }
    for (const Root &weak : weakRoots)
      if (auto entry = seen.find(weak.model); entry != seen.end())
        require(weak.handle.get() == entry->second, "a weak handle follows its live object");
    std::erase_if(models, [&](const auto &model) { return !seen.contains(model.get()); });
    for (Root &weak : std::exchange(weakRoots, {}))
      weak.handle.release();
  }

private:
  struct Model {
    Class *klass;
    jint number; // A node's, or the length and the filling of an array.
    jint hash = 0;
    std::vector<Model *> edges;
  };
  struct Pair {
    Object *object = nullptr;
    Model *model = nullptr;
  };
  struct Root {
    Handle handle;
    Model *model = nullptr;
  };

  unsigned below(size_t limit) { return random() % limit; }

  /// Mostly short, with some that span lines, fill a block badly, are large, or are scanned in slices.
  jint arrayLength() {
    unsigned choice = below(1000);
    return static_cast<jint>(below(choice < 950 ? 24 : choice < 995 ? 400 : 14'000));
  }

  Pair create() {
    unsigned choice = below(10);
    Class &klass = choice < 6 ? classes.node : choice < 8 ? classes.references : classes.bytes;
    jint number = klass.isArray() ? arrayLength() : static_cast<jint>(random());
    Model &model = *models.emplace_back(std::make_unique<Model>(Model{&klass, number}));
    Object *object = klass.isArray() ? allocateArray(klass, number) : allocateInstance(klass);
    if (&klass == &classes.bytes) {
      std::span data(static_cast<ByteArray *>(object)->data(), number);
      require(std::ranges::count(data, 0) == number, "a new array is zero");
      std::ranges::fill(data, static_cast<jbyte>(number));
    } else if (&klass == &classes.node) {
      object->store(numberOffset, number);
      model.edges.resize(std::size(nodeSlotOffsets));
    } else {
      model.edges.resize(number);
    }
    return {object, &model};
  }

  static Ref &slotOf(Pair pair, size_t index) {
    return pair.model->klass->isArray() ? static_cast<ObjectArray *>(pair.object)->data()[index]
                                        : pair.object->at<Ref>(nodeSlotOffsets[index]);
  }

  static Pair follow(Pair pair, size_t index) {
    return {slotOf(pair, index).get(), pair.model->edges[index]};
  }

  Pair wander() {
    const Root &root = roots[below(roots.size())];
    Pair pair{root.handle.get(), root.model};
    for (unsigned steps = below(8); steps > 0 && !pair.model->edges.empty(); --steps)
      if (Pair next = follow(pair, below(pair.model->edges.size())); next.model)
        pair = next;
    return pair;
  }

  /// In an array, the value is then moved along, as System.arraycopy would.
  void link(Pair holder, Pair value) {
    std::vector<Model *> &edges = holder.model->edges;
    size_t index = below(edges.size());
    storeReference(slotOf(holder, index), value.object);
    edges[index] = value.model;
    if (holder.model->klass->isArray() && below(4) == 0) {
      size_t target = below(edges.size());
      size_t count = std::min<size_t>(edges.size() - std::max(index, target), 300);
      copyReferences(&slotOf(holder, target), &slotOf(holder, index), count);
      std::ranges::copy(std::vector(&edges[index], &edges[index] + count), &edges[target]);
    }
  }

  void watchWeakly(Pair pair) {
    weakRoots.push_back({Handle::make(pair.object, HandleKind::Weak), pair.model});
  }

  void compareContents(Pair pair) const {
    const Model &model = *pair.model;
    require(pair.object->klass == model.klass, "an object keeps its class");
    require(!model.hash || identityHash(*pair.object) == model.hash, "an object keeps its hash");
    jint number = model.klass->isArray() ? static_cast<Array *>(pair.object)->length
                                         : pair.object->load<jint>(numberOffset);
    require(number == model.number, "an object keeps its number");
    if (model.klass == &classes.bytes) {
      std::span data(static_cast<ByteArray *>(pair.object)->data(), number);
      require(std::ranges::count(data, static_cast<jbyte>(number)) == number, "an array keeps its bytes");
    }
  }

  const Classes &classes;
  std::mt19937 random;
  std::vector<Root> roots;
  std::vector<Root> weakRoots;
  std::vector<std::unique_ptr<Model>> models;
};

void churn(GraphAndModel &graph, unsigned rounds, size_t steps) {
  for (unsigned round = 1; round <= rounds; ++round) {
    graph.mutate(steps);
    if (round % 3 == 0)
      collectGarbage();
    graph.compare();
  }
}

class RandomGraph : public testing::TestWithParam<unsigned> {};

TEST_P(RandomGraph, MatchesItsModelWhenLargeEnoughForHelpers) {
  inFreshVm({.maxHeap = 96 * megabyte, .verifyHeap = true}, [](const Classes &classes) {
    GraphAndModel graph(classes, GetParam(), 60'000);
    churn(graph, 4, 250'000);
    require(collectorHistory(false).count > 2, "there were young collections");
  });
}

TEST_P(RandomGraph, MatchesItsModelUnderStress) {
  inFreshVm({.gcStress = 37, .verifyHeap = true}, [](const Classes &classes) {
    GraphAndModel graph(classes, GetParam(), 100);
    churn(graph, 6, 4'000);
  });
}

TEST_P(RandomGraph, MatchesItsModelAcrossTwoFreezings) {
  inFreshVm({.gcStress = 101, .verifyHeap = true}, [](const Classes &classes) {
    GraphAndModel graph(classes, GetParam(), 300);
    for (int freezing = 0; freezing < 2; ++freezing) {
      churn(graph, 1, 8'000);
      freezeHeap(classes.bytes);
      graph.compare();
    }
    churn(graph, 3, 8'000);
  });
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomGraph, testing::Values(1, 2));

void allocateGarbage(const Classes &classes, size_t bytes) {
  constexpr jint length = 1000;
  for (size_t i = 0; i < bytes / length; ++i)
    allocateArray(classes.bytes, length);
}

/// Overwrites what earlier calls left below the stack pointer.
[[gnu::noinline]] void wipeStack() {
  char below[16 * 1024];
  explicit_bzero(below, sizeof below);
}

/// Returns the complement of the array's address, which no scan can mistake for it.
[[gnu::noinline]] uintptr_t newHiddenArray(const Classes &classes, jint length, Handle &weak) {
  Array *array = allocateArray(classes.bytes, length);
  weak = Handle::make(array, HandleKind::Weak);
  return ~gc::addressOf(array);
}

[[gnu::noinline]] bool isAt(Handle handle, uintptr_t hidden) {
  return ~gc::addressOf(handle.get()) == hidden;
}

template <class Word>
void expectWordPins(unsigned shift, uintptr_t offset) {
  inFreshVm({.verifyHeap = true}, [=](const Classes &classes) {
    for (jint length : {100, 100'000}) {
      Handle weak;
      volatile uintptr_t hidden = newHiddenArray(classes, length, weak);
      [[maybe_unused]] volatile Word word = static_cast<Word>((~hidden + offset) >> shift);
      for (unsigned round = 0; round <= collectionsUntilOld; ++round) {
        wipeStack();
        allocateGarbage(classes, 8 * megabyte);
        require(isAt(weak, hidden), "a young collection leaves it in place");
      }
      wipeStack();
      collectGarbage();
      require(isAt(weak, hidden), "a full collection leaves it in place");
      word = 0;
      wipeStack();
      collectGarbage();
      require(!weak.get(), "it dies with the word");
    }
  });
}

TEST(Pinning, ByAPointer) { expectWordPins<uintptr_t>(0, 0); }
TEST(Pinning, ByAnInteriorPointer) { expectWordPins<uintptr_t>(0, 111); }
TEST(Pinning, ByANarrowReference) { expectWordPins<uint32_t>(layout::referenceShift, 0); }

TEST(OldGeneration, DefragmentsAndReturnsMemory) {
  inFreshVm({}, [](const Classes &classes) {
    constexpr jint count = 600'000;
    constexpr jint keptOneIn = 64;
    auto *table = static_cast<ObjectArray *>(allocateArray(classes.references, count));
    for (jint i = 0; i < count; ++i)
      table->set(i, allocateArray(classes.bytes, 200));
    collectGarbage();
    require(heapUsage().used > 120 * megabyte, "the arrays fill the heap");

    for (jint i = 0; i < count; ++i)
      if (i % keptOneIn != 0)
        table->set(i, nullptr);
    collectGarbage();
    require(heapUsage().used < 6 * megabyte, "the survivors are packed together");
    require(heapUsage().committed < 64 * megabyte, "free memory is given back");
    for (jint i = 0; i < count; i += keptOneIn)
      require(static_cast<Array *>(table->get(i))->length == 200, "the survivors are intact");
  });
}

TEST(LargeObjects, DieYoung) {
  inFreshVm({}, [](const Classes &classes) {
    for (jint i = 0; i < 400; ++i)
      allocateArray(classes.bytes, 300'000 + i * 1000);
    require(collectorHistory(true).count == 0, "young collections suffice");
    require(heapUsage().committed < 64 * megabyte, "their pages are reused");
  });
}

} // namespace
} // namespace jaot
