#include "runtime/support/Remainder.h"

#include <gtest/gtest.h>

#include <bit>
#include <limits>
#include <random>

namespace jaot {
namespace {

void expectAsFmod(double dividend, double divisor) {
  double expected = std::fmod(dividend, divisor);
  double actual = floatingRemainder(dividend, divisor);
  EXPECT_TRUE(std::isnan(expected) ? std::isnan(actual)
                                   : std::bit_cast<uint64_t>(expected) == std::bit_cast<uint64_t>(actual))
      << std::hexfloat << dividend << " % " << divisor << " gave " << actual;
}

TEST(Remainder, MatchesFmodAtTheExtremes) {
  using Limits = std::numeric_limits<double>;
  const double values[] = {0,
                           Limits::denorm_min(),
                           Limits::min(),
                           0.1,
                           1,
                           3,
                           0x1p52,
                           0x1p53,
                           Limits::max(),
                           Limits::infinity(),
                           Limits::quiet_NaN()};
  for (double dividend : values)
    for (double divisor : values)
      for (double sign : {1, -1}) {
        expectAsFmod(sign * dividend, divisor);
        expectAsFmod(sign * dividend, -divisor);
      }
}

TEST(Remainder, MatchesFmodNearMultiples) {
  std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed): the same cases in every run
  for (int turn = 0; turn < 100'000; ++turn) {
    auto divisor = std::bit_cast<double>(random());
    uint64_t factor = random();
    double multiple = divisor * static_cast<double>(factor >> (8 + random() % 56));
    for (double dividend : {multiple, std::nextafter(multiple, 0), std::nextafter(multiple, INFINITY)})
      expectAsFmod(dividend, divisor);
  }
}

} // namespace
} // namespace jaot
