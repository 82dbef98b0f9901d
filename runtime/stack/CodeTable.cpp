#include "runtime/stack/CodeTable.h"

#include <algorithm>
#include <atomic>

// Weak, since jaot itself has no compiled Java code.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's names
extern "C" [[gnu::weak]] const jaot::FunctionEntry __start_jaot_functions[];
extern "C" [[gnu::weak]] const jaot::FunctionEntry __stop_jaot_functions[];
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace jaot {
namespace {

struct alignas(8) RecentSite {
  Compact<const FunctionEntry> function;
  Compact<const CallSite> site;
};

// Programs throw along the same few paths again and again. An entry proves itself, so races do no harm.
constexpr unsigned recentSiteBits = 10;
constinit std::atomic<RecentSite> recentSites[1U << recentSiteBits];

CallSiteRef search(uintptr_t address) {
  const FunctionEntry *after = std::ranges::lower_bound(__start_jaot_functions, __stop_jaot_functions,
                                                        address, {}, &FunctionEntry::start);
  if (after == __start_jaot_functions)
    return {};
  const FunctionEntry *function = after - 1;
  uintptr_t offset = address - function->start;
  const CallSite *begin = function->info->callSites();
  const CallSite *end = begin + function->info->callSiteCount;
  const CallSite *site = std::ranges::lower_bound(begin, end, offset, {}, &CallSite::returnOffset);
  if (site == end || site->returnOffset != offset)
    return {};
  return {function, site};
}

} // namespace

CallSiteRef findCallSite(uintptr_t returnAddress) {
  if (+__start_jaot_functions == +__stop_jaot_functions || returnAddress <= __start_jaot_functions->start)
    return {};
  const FunctionEntry &last = __stop_jaot_functions[-1];
  if (returnAddress > last.start)
    return search(returnAddress);

  auto &cached = recentSites[static_cast<uint32_t>(returnAddress) * 0x9E3779B1U >> (32 - recentSiteBits)];
  RecentSite recent = cached.load(std::memory_order_relaxed);
  if (recent.site && recent.function->start + recent.site->returnOffset == returnAddress)
    return {recent.function, recent.site};
  CallSiteRef found = search(returnAddress);
  if (found)
    cached.store({found.function, found.site}, std::memory_order_relaxed);
  return found;
}

} // namespace jaot
