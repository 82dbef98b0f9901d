// The handlers that the translator chooses from, and the operands that each expects.
#pragma once

#include "runtime/interpreter/Op.h"

namespace jaot::interpreter {

// ArithmeticOps.cpp

JAOT_HANDLER(move);         // a = b
JAOT_HANDLER(loadConstant); // a = wide()
/// Null unless the opcode is arithmetic, a conversion or a comparison. Unary ones ignore the source.
Handler arithmeticHandler(Opcode opcode, Source second);

// ControlOps.cpp

/// In the order of the opcodes from ifeq to ifle.
enum class Condition : uint8_t { Equal, NotEqual, Less, GreaterOrEqual, Greater, LessOrEqual };

/// Goes `a` bytes on if `b` and `c` compare so. Floating-point operands that are unordered compare as
/// `unorderedResult` does with zero.
Handler branchHandler(Type type, Condition condition, Source second, int unorderedResult);
JAOT_HANDLER(jump); // To the op at wide().
JAOT_HANDLER(loop); // The same, for a back edge.
/// Both switch on slot `b`, and go `a` bytes on by default. The table has `c` cases.
JAOT_HANDLER(tableSwitch);  // The table: the lowest key, then each case's distance.
JAOT_HANDLER(lookupSwitch); // The table: the keys in order, then each case's distance.
/// To the bytecode index in slot `b`, with `c` slots on the operand stack.
JAOT_HANDLER(returnFromSubroutine);
/// Returns slot `b`.
Handler returnHandler(Type result);
JAOT_HANDLER(throwObject); // Slot `b`.

// ObjectOps.cpp

JAOT_HANDLER(loadHandle); // a = the handle whose slot is at `b`
/// For the instructions on objects, arrays, fields and monitors, and ldc of what must be resolved. Their
/// operands are `b` and `c`, and a value to store is `a`; multianewarray's lengths lie from slot `b` on.
Handler objectHandler(Opcode opcode);

// CallOps.cpp

/// A call's result goes to slot `a`, and the next op is `c` bytes on. This is its table.
struct CallTable {
  static constexpr uint32_t minimumOperands = 4;

  uint32_t linkage;      // What the linked handler needs besides `b`.
  uint16_t operandCount; // In slots.
  bool fitsIntegerRegisters;

  /// The slot of each operand, then a free one for an appendix, then zeros up to minimumOperands.
  uint32_t *operands() { return reinterpret_cast<uint32_t *>(this + 1); }
  static CallTable &of(Op &op) { return *reinterpret_cast<CallTable *>(op.table()); }
};

Handler callHandler();

// CountingOps.cpp

JAOT_HANDLER(countCall);
JAOT_HANDLER(countedLoop);   // As `loop`, for the routine's loop number `a`.
JAOT_HANDLER(countEdge);     // In wide(). Control is on its way to the bytecode index `a`.
JAOT_HANDLER(countReceiver); // Of slot `a`, in the ReceiverCounter at wide().

// Intrinsics.cpp

/// A handler that does the whole of a direct call of this method, or null.
Handler intrinsicHandler(const Method &method);

} // namespace jaot::interpreter
