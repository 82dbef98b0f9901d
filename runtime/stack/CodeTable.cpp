#include "runtime/stack/CodeTable.h"

#include "runtime/threads/Futex.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <vector>

// Weak, since jaot itself has no compiled Java code.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's names
extern "C" [[gnu::weak]] const jaot::FunctionEntry __start_jaot_functions[];
extern "C" [[gnu::weak]] const jaot::FunctionEntry __stop_jaot_functions[];
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace jaot {
namespace {

using Functions = std::span<const FunctionEntry>;

/// Each word has the return address in its upper half, so a reader can tell if it met a writer.
class RecentSite {
public:
  std::optional<CallSite> find(uint32_t address) const {
    uint64_t scope = read(0, address);
    uint64_t pad = read(1, address);
    uint64_t rest = read(2, address);
    if ((scope | pad | rest) > UINT32_MAX)
      return std::nullopt;
    return CallSite{{reinterpret_cast<const uint8_t *>(scope), static_cast<uint32_t>(rest >> 8)},
                    static_cast<uint32_t>(pad),
                    static_cast<uint8_t>(rest)};
  }

  void remember(uint32_t address, const CallSite &site) {
    write(0, address, reinterpret_cast<uintptr_t>(site.position.scope.get()));
    write(1, address, site.landingPad);
    write(2, address, site.position.bytecodeIndex << 8 | site.savedRegisters);
  }

  void forget() {
    for (std::atomic<uint64_t> &word : words)
      if (word.load(std::memory_order_relaxed))
        word.store(0, std::memory_order_relaxed);
  }

private:
  uint64_t read(unsigned index, uint64_t address) const {
    return words[index].load(std::memory_order_relaxed) ^ address << 32;
  }
  void write(unsigned index, uint64_t address, uint64_t value) {
    words[index].store(address << 32 | value, std::memory_order_relaxed);
  }

  std::atomic<uint64_t> words[3];
};

// Programs throw along the same few paths again and again, and decoding takes a walk over a function's calls.
constexpr unsigned recentSiteBits = 12;
constinit RecentSite recentSites[1U << recentSiteBits];

constinit LeafMutex registeredLock;
constinit std::vector<Functions> *registered = nullptr; // In address order.

uint32_t startOf(Functions functions) { return functions.front().start; }

std::optional<CallSite> decode(const FunctionEntry &function, uint32_t returnAddress) {
  const uint8_t *next = function.table;
  uint8_t savedRegisters = *next++;
  uint32_t callCount = readTableNumber(next);
  uint32_t scopesSize = readTableNumber(next);
  const uint8_t *scopes = next;
  next += scopesSize;

  uint32_t scope = 0;
  uint32_t pad = 0;
  for (uint32_t address = function.start; callCount > 0 && address < returnAddress; --callCount) {
    address += readTableNumber(next);
    uint32_t word = readTableNumber(next);
    if (word & CallFlags::newScope)
      scope = readTableNumber(next);
    if (word & CallFlags::newLandingPad)
      pad = readTableNumber(next);
    if (address == returnAddress)
      return CallSite{
          {scopes + scope, word >> CallFlags::width}, pad ? function.start + pad : 0, savedRegisters};
  }
  return std::nullopt;
}

std::optional<CallSite> search(Functions functions, uint32_t returnAddress) {
  auto after = std::ranges::lower_bound(functions, returnAddress, {}, &FunctionEntry::start);
  return after == functions.begin() ? std::nullopt : decode(after[-1], returnAddress);
}

std::optional<CallSite> searchRegistered(uint32_t returnAddress) {
  std::lock_guard guard(registeredLock);
  if (!registered)
    return std::nullopt;
  auto after = std::ranges::lower_bound(*registered, returnAddress, {}, startOf);
  return after == registered->begin() ? std::nullopt : search(after[-1], returnAddress);
}

[[gnu::noinline]] std::optional<CallSite> searchAndRemember(uint32_t returnAddress, RecentSite &recent) {
  std::optional<CallSite> site = search({__start_jaot_functions, __stop_jaot_functions}, returnAddress);
  if (!site)
    site = searchRegistered(returnAddress);
  if (site)
    recent.remember(returnAddress, *site);
  return site;
}

} // namespace

std::optional<CallSite> findCallSite(uintptr_t returnAddress) {
  // The runtime's own code lies below all Java code, and shared libraries far above.
  Functions linked(__start_jaot_functions, __stop_jaot_functions);
  if ((!linked.empty() && returnAddress <= startOf(linked)) || returnAddress > UINT32_MAX)
    return std::nullopt;
  auto address = static_cast<uint32_t>(returnAddress);
  RecentSite &recent = recentSites[address * 0x9E3779B1U >> (32 - recentSiteBits)];
  if (std::optional<CallSite> site = recent.find(address)) [[likely]]
    return site;
  return searchAndRemember(address, recent);
}

void registerCode(Functions functions) {
  if (functions.empty())
    return;
  std::lock_guard guard(registeredLock);
  if (!registered)
    registered = new std::vector<Functions>;
  registered->insert(std::ranges::lower_bound(*registered, startOf(functions), {}, startOf), functions);
}

void unregisterCode(Functions functions) {
  if (functions.empty())
    return;
  std::lock_guard guard(registeredLock);
  registered->erase(std::ranges::lower_bound(*registered, startOf(functions), {}, startOf));
  for (RecentSite &recent : recentSites)
    recent.forget();
}

} // namespace jaot
