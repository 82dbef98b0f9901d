// java.lang.Math's transcendental functions. Compiled code calls the same ones directly.
#include "runtime/natives/Native.h"

#include <cmath>

namespace jaot {

/// C makes any power of 1, and infinite powers of -1, equal to 1. In Java those that are not finite are NaN.
extern "C" jdouble jaotPow(jdouble base, jdouble exponent) {
  if (exponent == 2)
    return base * base;
  return std::fabs(base) == 1 && !std::isfinite(exponent) ? NAN : std::pow(base, exponent);
}

JAOT_NATIVES("java/lang/Math", native<[](jdouble x) { return std::sin(x); }>("sin"),
             native<[](jdouble x) { return std::cos(x); }>("cos"),
             native<[](jdouble x) { return std::tan(x); }>("tan"),
             native<[](jdouble x) { return std::exp(x); }>("exp"),
             native<[](jdouble x) { return std::log(x); }>("log"), native<jaotPow>("pow"));

} // namespace jaot
