// Recorded counts, bound to the classes and methods of this build. They steer guesses, and prove nothing.
#pragma once

#include "runtime/loader/Class.h"
#include "runtime/profile/ProfileFormat.h"

#include <llvm/ADT/SmallVector.h>

#include <functional>

namespace jaot {

/// A path counts as rare if another is taken this many times as often.
constexpr uint64_t rareRatio = 100;

struct ReceiverProfile {
  /// The commonest first. Those that this build lacks count only in the total.
  llvm::SmallVector<std::pair<Class *, uint64_t>, 2> classes;
  uint64_t total = 0;
};

struct MethodProfile {
  uint64_t calls = 0;
  /// Calls and branches together: a measure of the time spent in it.
  uint64_t work = 0;
  /// Recorded from the program being built. The others come from the training of the JDK pack, and tell how a
  /// method behaves but not whether this program runs it.
  bool isOwn = false;
  /// These two are empty if the method has been edited since.
  EdgeCounts edges;
  std::map<uint16_t, ReceiverProfile> receivers;

  uint64_t countOf(uint32_t from, uint32_t to) const;
};

class Profile {
public:
  Profile() = default;
  /// Where both know a method, the program's own counts are taken.
  Profile(const RecordedProfile &own, const RecordedProfile &jdk);
  /// In a running program, which is asked about a method once. Only hot code is compiled there.
  using Source = std::function<std::optional<MethodProfile>(const Method &)>;
  explicit Profile(Source source) : hotCount(liveHotCount), source(std::move(source)) {}

  /// Null if it was not seen to run.
  const MethodProfile *of(const Method &method) const;
  /// As `of`, but only if it is the program's own.
  const MethodProfile *ownOf(const Method &method) const;
  bool isLive() const { return static_cast<bool>(source); }
  uint64_t threshold() const { return hotCount; }
  bool hasOwnCounts() const { return hotCount > 0; }
  /// Whether code that ran this often is among that which does nearly all of the program's work.
  bool isHot(double count) const { return hasOwnCounts() && count >= static_cast<double>(hotCount); }
  bool isHot(const Method &method) const;

private:
  static constexpr uint64_t liveHotCount = 500;

  mutable std::map<const Method *, MethodProfile> methods;
  uint64_t hotCount = 0;
  Source source;
};

} // namespace jaot
