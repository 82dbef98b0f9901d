#include "runtime/store/Bundles.h"

#include "runtime/store/ClassStreams.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <mutex>
#include <vector>

namespace jaot {
namespace {

struct OpenBundle {
  const Bundle *bundle = nullptr;
  std::vector<uint8_t> streams;
};

constinit std::mutex lock;
constinit std::array<OpenBundle, 24> latest; // The last one used comes first.
constinit unsigned unpackedCount = 0;

std::span<const Bundle> allBundles() { return currentStore().table<Bundle>(currentStore().header().bundles); }

/// Null if it is damaged.
const OpenBundle *open(const Bundle &bundle) {
  auto *found = std::ranges::find(latest.begin(), latest.end() - 1, &bundle, &OpenBundle::bundle);
  std::rotate(latest.begin(), found, found + 1);
  OpenBundle &first = latest.front();
  if (first.bundle != &bundle) {
    std::span<const uint8_t> frame = currentStore().bytes(bundle.frame);
    first.bundle = nullptr;
    first.streams.resize(unpackedSizeOf(frame).value_or(0));
    if (!unpack(Packing::Zstd, frame, first.streams))
      return nullptr;
    first.bundle = &bundle;
    ++unpackedCount;
  }
  return &first;
}

} // namespace

bool unpackBundledClass(BundledClass place, std::span<uint8_t> target) {
  if (place.bundle >= allBundles().size())
    return false;
  const Bundle &bundle = allBundles()[place.bundle];
  std::lock_guard guard(lock);
  const OpenBundle *opened = open(bundle);
  return opened && joinClassFile(opened->streams, target, {place.index, bundle.classCount});
}

void printBundleStatistics() {
  std::fprintf(stderr, "bundles of stored classes: %zu, unpacked: %u\n", allBundles().size(), unpackedCount);
}

} // namespace jaot
