// java.lang.invoke.MemberName, the JDK's name for a resolved method or field.
#pragma once

#include "runtime/loader/Known.h"

#include <bit>

namespace jaot {

/// JVMS table 5.4.3.5-A.
enum class HandleBehavior : uint8_t {
  GetField = 1,
  GetStatic,
  PutField,
  PutStatic,
  InvokeVirtual,
  InvokeStatic,
  InvokeSpecial,
  NewInvokeSpecial,
  InvokeInterface,
};

inline constinit KnownField<jint> memberNameTarget("java/lang/invoke/MemberName", "vmMember");
inline constinit KnownField<Object *> methodHandleForm("java/lang/invoke/MethodHandle", "form");
inline constinit KnownField<Object *> lambdaFormEntry("java/lang/invoke/LambdaForm", "vmentry");

/// Member is Method or Field. Null if the name is unresolved.
template <class Member>
Member *memberOf(Object &memberName) {
  return std::bit_cast<Compact<Member>>(memberNameTarget.get(memberName));
}

/// The static method that invokeBasic runs, with the handle as its first argument.
inline Method &entryOfHandle(Object &handle) {
  return *memberOf<Method>(*lambdaFormEntry.get(*methodHandleForm.get(handle)));
}

} // namespace jaot
