// The snapshot as a file of the pack: a page with the sizes of its regions, and then each, padded to pages.
#include "runtime/boot/BootState.h"
#include "runtime/boot/Options.h"
#include "runtime/heap/Heap.h"
#include "runtime/heap/Layout.h"
#include "runtime/loader/Loading.h"
#include "runtime/support/Concat.h"
#include "runtime/threads/Lifecycle.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <memory>
#include <sys/mman.h>
#include <sys/stat.h>

namespace jaot {
namespace {

using layout::pageSize;
constexpr size_t toPages(size_t size) { return (size + pageSize - 1) / pageSize * pageSize; }

struct Header {
  std::array<size_t, std::tuple_size_v<SnapshotBytes>> sizes;

  size_t offsetOf(size_t region) const {
    return region == 0 ? pageSize : offsetOf(region - 1) + toPages(sizes[region - 1]);
  }
  size_t fileSize() const { return offsetOf(sizes.size()); }
};

using File = std::unique_ptr<FILE, decltype([](FILE *file) { std::fclose(file); })>;

bool writePadded(FILE *file, const void *bytes, size_t size) {
  static constexpr char zeros[pageSize] = {};
  size_t padding = toPages(size) - size;
  return std::fwrite(bytes, 1, size, file) == size && std::fwrite(zeros, 1, padding, file) == padding;
}

bool mapPrivately(FILE *file, size_t offset, size_t size, uintptr_t address) {
  return mmap(reinterpret_cast<void *>(address), size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED,
              fileno(file), static_cast<off_t>(offset)) != MAP_FAILED;
}

bool mapRegions(FILE *file, const Header &header) {
  bool isMapped =
      mmap(reinterpret_cast<void *>(layout::snapshotMetadata), layout::snapshotEnd - layout::snapshotMetadata,
           PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1,
           0) != MAP_FAILED;
  for (size_t region = 0; isMapped && region < header.sizes.size(); ++region)
    isMapped =
        mapPrivately(file, header.offsetOf(region), header.sizes[region], layout::snapshotRegions[region]);
  return isMapped;
}

} // namespace

void freezeSnapshot() {
  unbindMainThreadObject();
  freezeHeap(arrayClassOf(primitiveClass(Type::Byte)));
}

SnapshotBytes snapshotBytes() {
  SnapshotBytes regions;
  std::ranges::transform(layout::snapshotRegions, regions.begin(), [](uintptr_t start) {
    return start == layout::snapshotHeap ? snapshotHeapBytes() : snapshotMetadataBytes(start);
  });
  return regions;
}

SnapshotBytes detachSnapshot() {
  detachClassesFromProcess();
  return snapshotBytes();
}

BootError saveSnapshot(const std::string &path) {
  SnapshotBytes regions = detachSnapshot();
  Header header{};
  std::ranges::transform(regions, header.sizes.begin(), std::ranges::size);
  File file(std::fopen(path.c_str(), "wbe"));
  auto write = [&](std::span<const uint8_t> bytes) {
    return writePadded(file.get(), bytes.data(), bytes.size());
  };
  if (!file || !writePadded(file.get(), &header, sizeof header) || !std::ranges::all_of(regions, write) ||
      std::fflush(file.get()) != 0)
    return concat("cannot write ", path, ": ", std::strerror(errno));
  return std::nullopt;
}

BootError continueFromSnapshot(const std::string &path) {
  File file(std::fopen(path.c_str(), "rbe"));
  struct stat status{};
  if (!file || fstat(fileno(file.get()), &status) != 0)
    return concat("cannot read ", path, ": ", std::strerror(errno));
  Header header{};
  if (std::fread(&header, sizeof header, 1, file.get()) != 1 ||
      header.fileSize() != static_cast<size_t>(status.st_size))
    return concat(path, " is damaged; build or install jaot again");
  if (!mapRegions(file.get(), header))
    return concat("cannot map ", path, ": ", std::strerror(errno));

  currentVmOptions.isBuildTime = true;
  initializeMetadata(MetadataMode::Continued);
  shareSnapshotSymbols();
  initializeHeap();
  attachMainThread();
  bindMainThreadObject();
  return std::nullopt;
}

} // namespace jaot
