#include "runtime/natives/Native.h"

#include <bit>

namespace jaot {

JAOT_NATIVES("java/lang/Float",
             native<[](jfloat value) { return std::bit_cast<jint>(value); }>("floatToRawIntBits"),
             native<[](jint bits) { return std::bit_cast<jfloat>(bits); }>("intBitsToFloat"));

JAOT_NATIVES("java/lang/Double",
             native<[](jdouble value) { return std::bit_cast<jlong>(value); }>("doubleToRawLongBits"),
             native<[](jlong bits) { return std::bit_cast<jdouble>(bits); }>("longBitsToDouble"));

} // namespace jaot
