#pragma once

#include <cstdint>
#include <ctime>

namespace jaot {

constexpr int64_t nanosecondsPerSecond = 1'000'000'000;
constexpr int64_t nanosecondsPerMillisecond = 1'000'000;

/// Zero if there is no such clock.
inline int64_t nanosecondsOf(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec * nanosecondsPerSecond + time.tv_nsec;
}

} // namespace jaot
