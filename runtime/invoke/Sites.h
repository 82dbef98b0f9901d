// Instructions that need linking beyond resolution: invokedynamic, signature-polymorphic calls, and ldc of a
// dynamic constant, method handle or method type. The results hang from the class's mirror, so the snapshot
// has those that were linked at build time.
#pragma once

#include "runtime/loader/Class.h"

#include <optional>

namespace jaot {

/// The call goes to a static method, whose class is initialized first, with the instruction's operands and
/// then the appendix, if there is one.
struct LinkedCall {
  Method *target;
  Object *appendix;
};

/// For invokedynamic, and calls of MethodHandle's and VarHandle's public signature-polymorphic methods.
LinkedCall linkCall(Method &caller, uint32_t bytecodeIndex);
/// A primitive comes boxed.
Object *linkConstant(Class &from, uint16_t index);

/// For the compiler's threads, which are not attached to the VM: what linkCall gave earlier, if it succeeded.
std::optional<LinkedCall> peekLinkedCall(Method &caller, uint32_t bytecodeIndex);
/// The same for linkConstant.
std::optional<Object *> peekLinkedConstant(Class &from, uint16_t index);

/// Whether linkCall would link this invokedynamic constant by generating a class, running no bootstrap
/// method. That is so for the bootstraps that javac emits: lambdas, concatenation, records and switches.
bool isJavacCallSite(Class &from, uint16_t index);
/// Generates that class, and returns its static method, which has the site's shape. Initializes nothing
/// that a program could observe. Returns null if the site is so odd that the real bootstrap must judge it.
Method *linkJavacCallSite(Class &from, uint16_t index);

} // namespace jaot
