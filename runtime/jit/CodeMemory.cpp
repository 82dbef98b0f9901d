#include "runtime/jit/CodeMemory.h"

#include "runtime/heap/Layout.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>
#include <sys/mman.h>

namespace jaot::jit {
namespace {

using layout::pageSize;
static_assert(codeEnd <= layout::cardTable);

constinit std::mutex mutex;

/// Sizes by address. No two of them touch.
std::map<uintptr_t, size_t> &freeRanges() {
  static std::map<uintptr_t, size_t> ranges{{codeStart, codeEnd - codeStart}};
  return ranges;
}

} // namespace

bool reserveCodeMemory() {
  void *start = reinterpret_cast<void *>(codeStart);
  return mmap(start, codeEnd - codeStart, PROT_READ | PROT_EXEC,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0) == start &&
         writeCode(codeStart, std::span(reinterpret_cast<const char *>(start), 1));
}

CodeBlock allocateCode(size_t size) {
  size = (size + codeAlignment - 1) & -codeAlignment;
  std::lock_guard lock(mutex);
  auto &ranges = freeRanges();
  auto fit = std::ranges::find_if(ranges, [&](const auto &range) { return range.second >= size; });
  if (fit == ranges.end())
    return {};
  auto [address, available] = *fit;
  ranges.erase(fit);
  if (available > size)
    ranges.emplace(address + size, available - size);
  return {address, size};
}

// Methods share pages. A copy of the pages is written, made executable and moved over them in one step, so a
// thread that runs a neighbour finds the same bytes before and after.
bool writeCode(uintptr_t address, std::span<const char> bytes) {
  uintptr_t start = address & -pageSize;
  size_t size = (address + bytes.size() - start + pageSize - 1) & -pageSize;
  void *pages = reinterpret_cast<void *>(start);
  void *copy = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (copy == MAP_FAILED)
    return false;
  std::memcpy(copy, pages, size);
  std::memcpy(static_cast<char *>(copy) + (address - start), bytes.data(), bytes.size());
  if (mprotect(copy, size, PROT_READ | PROT_EXEC) == 0 &&
      mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, pages) == pages)
    return true;
  munmap(copy, size);
  return false;
}

void freeCode(CodeBlock block) {
  if (block.size == 0)
    return;
  std::lock_guard lock(mutex);
  auto &ranges = freeRanges();
  if (auto following = ranges.extract(block.address + block.size))
    block.size += following.mapped();
  auto next = ranges.lower_bound(block.address);
  if (next != ranges.begin() && std::prev(next)->first + std::prev(next)->second == block.address)
    std::prev(next)->second += block.size;
  else
    ranges.emplace(block.address, block.size);
}

} // namespace jaot::jit
