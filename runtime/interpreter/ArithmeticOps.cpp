// Java's arithmetic (JVMS 2.11.3 and 2.11.4).
#include "runtime/interpreter/Handlers.h"
#include "runtime/support/Remainder.h"

#include <cmath>
#include <functional>
#include <limits>

namespace jaot::interpreter {
namespace {

/// Signed overflow is undefined in C++, so integers are computed on as unsigned.
template <class T>
auto wrapping(T value) {
  if constexpr (std::is_integral_v<T>)
    return static_cast<std::make_unsigned_t<T>>(value);
  else
    return value;
}

template <class T>
constexpr jint shiftMask = sizeof(T) * 8 - 1;

constexpr auto add = []<class T>(T x, T y) -> T { return wrapping(x) + wrapping(y); };
constexpr auto subtract = []<class T>(T x, T y) -> T { return wrapping(x) - wrapping(y); };
constexpr auto multiply = []<class T>(T x, T y) -> T { return wrapping(x) * wrapping(y); };
constexpr auto negate = []<class T>(T x) -> T { return -wrapping(x); };
constexpr auto shiftLeft = []<class T>(T x, jint y) -> T { return wrapping(x) << (y & shiftMask<T>); };
constexpr auto shiftRight = []<class T>(T x, jint y) -> T { return x >> (y & shiftMask<T>); };
constexpr auto shiftRightUnsigned = []<class T>(T x, jint y) -> T {
  return wrapping(x) >> (y & shiftMask<T>);
};

// x86 traps on MIN_VALUE / -1.
constexpr auto quotient = []<class T>(T x, T y) -> T {
  if constexpr (std::is_integral_v<T>)
    if (y == -1)
      return negate(x);
  return x / y;
};

constexpr auto remainder = []<class T>(T x, T y) -> T {
  if constexpr (std::is_integral_v<T>)
    return y == -1 ? 0 : x % y;
  else
    return static_cast<T>(floatingRemainder(x, y));
};

template <jint Unordered>
constexpr auto compare = []<class T>(T x, T y) -> jint {
  return x > y ? 1 : x == y ? 0 : x < y ? -1 : Unordered;
};

template <class To>
constexpr auto convert = []<class From>(From x) -> To {
  if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To>) {
    using Limits = std::numeric_limits<To>;
    constexpr From bound = -static_cast<From>(Limits::min());
    if (!(std::abs(x) < bound)) [[unlikely]]
      return std::isnan(x) ? 0 : x > 0 ? Limits::max() : Limits::min();
  }
  return static_cast<To>(x);
};

template <class T, auto Compute>
JAOT_HANDLER(unary) {
  frame->set(op->a, Compute(frame->get<T>(op->b)));
  JAOT_DISPATCH(op + 1);
}

template <class T, class Second, Source From, auto Compute>
JAOT_HANDLER(binary) {
  frame->set(op->a, Compute(frame->get<T>(op->b), secondOperand<Second, From>(*frame, *op)));
  JAOT_DISPATCH(op + 1);
}

Object *divisionByZero(Frame &, Op &) { return newDivisionByZeroException(); }

template <class T, Source From, auto Compute>
JAOT_HANDLER(division) {
  if (secondOperand<T, From>(*frame, *op) == 0) [[unlikely]]
    JAOT_CONTINUE_IN(throwing<divisionByZero>);
  JAOT_CONTINUE_IN(binary<T, T, From, Compute>);
}

template <Source From>
Handler handlerFor(Opcode opcode) {
  using enum Opcode;
  switch (opcode) {
  case IAdd: return binary<jint, jint, From, add>;
  case LAdd: return binary<jlong, jlong, From, add>;
  case FAdd: return binary<jfloat, jfloat, From, add>;
  case DAdd: return binary<jdouble, jdouble, From, add>;
  case ISub: return binary<jint, jint, From, subtract>;
  case LSub: return binary<jlong, jlong, From, subtract>;
  case FSub: return binary<jfloat, jfloat, From, subtract>;
  case DSub: return binary<jdouble, jdouble, From, subtract>;
  case IMul: return binary<jint, jint, From, multiply>;
  case LMul: return binary<jlong, jlong, From, multiply>;
  case FMul: return binary<jfloat, jfloat, From, multiply>;
  case DMul: return binary<jdouble, jdouble, From, multiply>;
  case IDiv: return division<jint, From, quotient>;
  case LDiv: return division<jlong, From, quotient>;
  case FDiv: return binary<jfloat, jfloat, From, quotient>;
  case DDiv: return binary<jdouble, jdouble, From, quotient>;
  case IRem: return division<jint, From, remainder>;
  case LRem: return division<jlong, From, remainder>;
  case FRem: return binary<jfloat, jfloat, From, remainder>;
  case DRem: return binary<jdouble, jdouble, From, remainder>;
  case INeg: return unary<jint, negate>;
  case LNeg: return unary<jlong, negate>;
  case FNeg: return unary<jfloat, negate>;
  case DNeg: return unary<jdouble, negate>;
  case IShl: return binary<jint, jint, From, shiftLeft>;
  case LShl: return binary<jlong, jint, From, shiftLeft>;
  case IShr: return binary<jint, jint, From, shiftRight>;
  case LShr: return binary<jlong, jint, From, shiftRight>;
  case IUShr: return binary<jint, jint, From, shiftRightUnsigned>;
  case LUShr: return binary<jlong, jint, From, shiftRightUnsigned>;
  case IAnd: return binary<jint, jint, From, std::bit_and{}>;
  case LAnd: return binary<jlong, jlong, From, std::bit_and{}>;
  case IOr: return binary<jint, jint, From, std::bit_or{}>;
  case LOr: return binary<jlong, jlong, From, std::bit_or{}>;
  case IXor: return binary<jint, jint, From, std::bit_xor{}>;
  case LXor: return binary<jlong, jlong, From, std::bit_xor{}>;
  case I2L: return unary<jint, convert<jlong>>;
  case I2F: return unary<jint, convert<jfloat>>;
  case I2D: return unary<jint, convert<jdouble>>;
  case L2I: return unary<jlong, convert<jint>>;
  case L2F: return unary<jlong, convert<jfloat>>;
  case L2D: return unary<jlong, convert<jdouble>>;
  case F2I: return unary<jfloat, convert<jint>>;
  case F2L: return unary<jfloat, convert<jlong>>;
  case F2D: return unary<jfloat, convert<jdouble>>;
  case D2I: return unary<jdouble, convert<jint>>;
  case D2L: return unary<jdouble, convert<jlong>>;
  case D2F: return unary<jdouble, convert<jfloat>>;
  case I2B: return unary<jint, convert<jbyte>>;
  case I2C: return unary<jint, convert<jchar>>;
  case I2S: return unary<jint, convert<jshort>>;
  case LCmp: return binary<jlong, jlong, From, compare<0>>;
  case FCmpL: return binary<jfloat, jfloat, From, compare<-1>>;
  case FCmpG: return binary<jfloat, jfloat, From, compare<1>>;
  case DCmpL: return binary<jdouble, jdouble, From, compare<-1>>;
  case DCmpG: return binary<jdouble, jdouble, From, compare<1>>;
  default: return nullptr;
  }
}

} // namespace

JAOT_HANDLER(move) {
  frame->slots()[op->a] = frame->slots()[op->b];
  JAOT_DISPATCH(op + 1);
}

JAOT_HANDLER(loadConstant) {
  frame->set(op->a, static_cast<jlong>(op->wide()));
  JAOT_DISPATCH(op + 1);
}

Handler arithmeticHandler(Opcode opcode, Source second) {
  return second == Source::Slot ? handlerFor<Source::Slot>(opcode) : handlerFor<Source::Immediate>(opcode);
}

} // namespace jaot::interpreter
