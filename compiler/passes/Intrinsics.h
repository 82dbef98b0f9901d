// JDK methods that the compiler knows better than their bytecode or their native code does.
#pragma once

#include "compiler/passes/Facts.h"

namespace jaot::ir {

class Expansion;

/// A call of an intrinsic, with what was known about each argument that is a reference.
struct IntrinsicCall {
  Expansion &builder;
  ArrayRef<Facts> facts;
};

/// A call that has not been touched yet.
struct IntrinsicSite {
  const Unit &unit;
  const CallBase &call;
  ArrayRef<Facts> facts;
};

struct IntrinsicMethod {
  std::string_view className;
  std::string_view name;
  std::string_view shape; // Empty for every overload.
  /// Returns the result, or null for void.
  Value *(*expand)(IntrinsicCall call);
  /// For one that has to wait until enough is known.
  bool (*applies)(const IntrinsicSite &site) = nullptr;
  /// It has a form for the case that this never happens, too.
  bool hasGeneralForm = false;
};

/// The runtime's function that copies elements between arrays of references.
constexpr const char *copyReferencesLeaf = "jaotCopyReferences";

/// Whether expandIntrinsic might take a call of this method.
bool isIntrinsic(const Method &method);
/// Replaces the call, if it can.
bool expandIntrinsic(Unit &unit, CallBase &call, const Method &method, ArrayRef<Facts> facts);
/// Ends the wait of those that have a general form.
void expandWaitingIntrinsics(Unit &unit, Function &function);

// The families that have files of their own.
ArrayRef<IntrinsicMethod> arrayIntrinsics();
ArrayRef<IntrinsicMethod> reflectionIntrinsics();
bool isUnsafeIntrinsic(const Method &method);
Value *expandUnsafeIntrinsic(Expansion &builder, const Method &method);

} // namespace jaot::ir
