// JDK methods that take fewer machine instructions than a call of them would.
#include "runtime/interpreter/Handlers.h"

#include <cmath>

namespace jaot::interpreter {
namespace {

template <class T, auto Compute>
JAOT_HANDLER(unaryCall) {
  frame->set(op->a, Compute(frame->get<T>(CallTable::of(*op).operands()[0])));
  JAOT_DISPATCH(op->plusBytes(op->c));
}

JAOT_HANDLER(emptyCall) { JAOT_DISPATCH(op->plusBytes(op->c)); }

constexpr auto sameBits = [](auto bits) { return bits; };
constexpr auto squareRoot = [](jdouble x) { return std::sqrt(x); };
constexpr auto magnitude = [](jdouble x) { return std::abs(x); };

struct Intrinsic {
  std::string_view className;
  std::string_view name;
  std::string_view descriptor;
  Handler handler;
};

constexpr Intrinsic intrinsics[] = {
    {"java/lang/Object", "<init>", "()V", emptyCall},
    {"java/lang/Math", "sqrt", "(D)D", unaryCall<jdouble, squareRoot>},
    {"java/lang/StrictMath", "sqrt", "(D)D", unaryCall<jdouble, squareRoot>},
    {"java/lang/Math", "abs", "(D)D", unaryCall<jdouble, magnitude>},
    {"java/lang/Float", "floatToRawIntBits", "(F)I", unaryCall<jint, sameBits>},
    {"java/lang/Float", "intBitsToFloat", "(I)F", unaryCall<jint, sameBits>},
    {"java/lang/Double", "doubleToRawLongBits", "(D)J", unaryCall<jlong, sameBits>},
    {"java/lang/Double", "longBitsToDouble", "(J)D", unaryCall<jlong, sameBits>},
};

} // namespace

// Only the JDK's loaders may define a class in java.lang, so the names settle it.
Handler intrinsicHandler(const Method &method) {
  for (const Intrinsic &intrinsic : intrinsics)
    if (method.name == intrinsic.name && method.holder->name == intrinsic.className &&
        method.descriptor == intrinsic.descriptor)
      return intrinsic.handler;
  return nullptr;
}

} // namespace jaot::interpreter
