// The table from a return address in compiled code to its Java position and its landing pad. The compiler
// writes it (backend/CodeTableWriter.cpp); stack traces and the unwinder read it.
#pragma once

#include "runtime/support/Compact.h"

#include <cstddef>

namespace jaot {

struct Method;

/// One Java frame at a call. Inlining makes a chain of them, innermost first.
struct CodePosition {
  Compact<Method> method;
  uint16_t bytecodeIndex;
  uint16_t callerDistance; // How many entries back the caller is; zero in the outermost.

  const CodePosition *caller() const { return callerDistance ? this - callerDistance : nullptr; }
};

struct CallSite {
  uint32_t returnOffset;     // From the function's start.
  uint32_t landingPadOffset; // Zero if an exception leaves the function.
  uint32_t positionIndex;
};

/// Followed by its call sites, in address order, and then its positions.
struct FunctionInfo {
  uint32_t callSiteCount : 27;
  uint32_t savedRegisters
      : 5; // Bit n: the nth of r15, r14, r13, r12, rbx is pushed, in that order, below rbp.

  const CallSite *callSites() const { return reinterpret_cast<const CallSite *>(this + 1); }
  const CodePosition *positions() const {
    return reinterpret_cast<const CodePosition *>(callSites() + callSiteCount);
  }
};

/// The linker gathers these, in address order, in the section jaot_functions.
struct FunctionEntry {
  uint32_t start;
  Compact<const FunctionInfo> info;
};

struct CallSiteRef {
  const FunctionEntry *function = nullptr;
  const CallSite *site = nullptr;

  explicit operator bool() const { return site != nullptr; }
  const CodePosition *position() const { return function->info->positions() + site->positionIndex; }
};

/// Empty unless the address follows a call in compiled Java code.
CallSiteRef findCallSite(uintptr_t returnAddress);

} // namespace jaot
