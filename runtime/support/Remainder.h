#pragma once

#include <cmath>
#include <cstdint>

namespace jaot {

/// Java's `%`, which is fmod. glibc's takes a step for each bit of the quotient.
inline double floatingRemainder(double dividend, double divisor) {
  double top = std::fabs(dividend);
  double bottom = std::fabs(divisor);
  if (top < bottom)
    return dividend;
  double quotient = top / bottom;
  if (!(quotient < 0x1p52))
    return std::fmod(dividend, divisor);
  // Rounding may have made the quotient one too large. Either way the rest is exact: it is a multiple of the
  // divisor's last digit, and no larger than the divisor.
  double rest = std::fma(-static_cast<double>(static_cast<int64_t>(quotient)), bottom, top);
  return std::copysign(rest < 0 ? rest + bottom : rest, dividend);
}

} // namespace jaot
