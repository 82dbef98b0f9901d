#include "compiler/jit/LiveVm.h"

#include "runtime/interpreter/Routine.h"

#include <algorithm>
#include <numeric>

namespace jaot::jit {

// Only the code may be left to keep it, if its ldc has never run.
String *LiveVm::stringConstant(std::string_view text) {
  String *string = findInternedString(text);
  if (string)
    compilation.embed(*string, HandleKind::Strong);
  return string;
}

bool LiveVm::isPrepared(const Method &method) { return method.isCompiled || interpreter::hasRun(method); }

void LiveVm::whileNotReading(FunctionRef<void()> work) { whileSafe(work); }

void LiveVm::poll() { onSafepointPoll(); }

std::optional<MethodProfile> LiveVm::countsOf(const Method &method) {
  constexpr uint64_t rareRatio = 32;
  std::optional<interpreter::Observations> seen = interpreter::observationsOf(method);
  if (!seen)
    return std::nullopt;
  MethodProfile counts{
      .calls = seen->calls, .work = seen->calls, .isOwn = true, .edges = std::move(seen->edges)};
  for (auto [edge, count] : counts.edges)
    counts.work += count;
  for (const ReceiverCounter &site : seen->receivers) {
    ReceiverProfile &receivers = counts.receivers[site.bytecodeIndex];
    receivers.total = std::accumulate(std::begin(site.counts), std::end(site.counts), site.others);
    for (unsigned slot = 0; slot < ReceiverCounter::width; ++slot) {
      if (site.classes[slot] && site.counts[slot] * rareRatio > receivers.total) {
        compilation.dependOn(*site.classes[slot]);
        receivers.classes.emplace_back(site.classes[slot], site.counts[slot]);
      }
    }
    std::ranges::sort(receivers.classes, std::greater(), &std::pair<Class *, uint64_t>::second);
  }
  return counts;
}

} // namespace jaot::jit
