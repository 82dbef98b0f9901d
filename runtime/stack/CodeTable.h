// The table from a return address in compiled code to its Java position and its landing pad. The compiler
// writes it (backend/CodeTableWriter.cpp); stack traces and the unwinder read it.
//
// Each function has a string of bytes, whose numbers are ULEB128 unless a width is given:
//
//   function:  8 bits of CallSite::savedRegisters, the number of calls, the size of the scopes, scopes, calls
//   scope:     32 bits of Method, the distance back to the scope that it is inlined in or else zero,
//              and unless that is zero the bytecode index there
//   call:      the distance from the last return address, the bytecode index with the CallFlags below it,
//              and then what the flags announce
#pragma once

#include "runtime/support/Compact.h"

#include <optional>
#include <span>

namespace jaot {

struct Method;

/// What is not announced is as at the call before. A function starts in its first scope, with no pad.
namespace CallFlags {
constexpr uint32_t newScope = 1;      // Its offset among the scopes.
constexpr uint32_t newLandingPad = 2; // Its offset from the function's start, or zero for none.
constexpr unsigned width = 2;
} // namespace CallFlags

/// The linker gathers these, in address order, in the section jaot_functions.
struct FunctionEntry {
  uint32_t start;
  Compact<const uint8_t> table; // In the section jaot_calls.
};

inline uint32_t readTableNumber(const uint8_t *&next) {
  uint32_t value = *next++;
  if (value < 0x80) [[likely]]
    return value;
  value &= 0x7F;
  for (unsigned shift = 7; next[-1] & 0x80; shift += 7)
    value |= (*next++ & 0x7FU) << shift;
  return value;
}

/// One Java frame at a call. Inlining makes a chain of them, innermost first.
struct CodePosition {
  Compact<const uint8_t> scope; // Null past the outermost.
  uint32_t bytecodeIndex = 0;

  Method *method() const {
    Compact<Method> method;
    __builtin_memcpy(&method, scope.get(), sizeof(method));
    return method;
  }

  CodePosition caller() const {
    const uint8_t *next = scope.get() + sizeof(Compact<Method>);
    uint32_t distance = readTableNumber(next);
    return distance ? CodePosition{scope.get() - distance, readTableNumber(next)} : CodePosition();
  }
};

struct CallSite {
  CodePosition position;
  uint32_t landingPad;    // Its address, or zero if an exception leaves the function.
  uint8_t savedRegisters; // Bit n: the nth of r15, r14, r13, r12, rbx is pushed, in that order, below rbp.
};

/// Empty unless the address follows a call in compiled Java code.
std::optional<CallSite> findCallSite(uintptr_t returnAddress);

/// Makes code that was compiled at run time known. The functions are in address order, with no other
/// registered function between them. They, their tables and this array lie above the executable's code and
/// below 4 GB. Never a safepoint.
void registerCode(std::span<const FunctionEntry> functions);
/// Takes what registerCode took, once no stack has a frame of it. Never a safepoint.
void unregisterCode(std::span<const FunctionEntry> functions);

} // namespace jaot
