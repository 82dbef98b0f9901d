#include "runtime/verifier/Verifier.h"

#include "runtime/verifier/MethodVerifier.h"

namespace jaot {
namespace {

constexpr uint16_t firstVersionWithStackMaps = 50;

void verifyMethods(const ClassFile &file, TypeSystem &types, Strategy strategy) {
  for (const MethodInfo &method : file.methods) {
    if (method.code.bytes.empty())
      continue;
    MethodVerifier verifier(file, method, types, strategy);
    verifier.checkStaticConstraints();
    if (strategy == Strategy::Checking)
      checkTypes(verifier);
    else
      inferTypes(verifier);
  }
}

} // namespace

void verifyClass(const ClassFile &file, ClassHierarchy &hierarchy) {
  TypeSystem types(hierarchy);
  if (file.majorVersion >= firstVersionWithStackMaps) {
    try {
      verifyMethods(file, types, Strategy::Checking);
      return;
    } catch (const ClassFormatFailure &) {
      // The first version with stack maps gets a second chance without them (JVMS 4.10).
      if (file.majorVersion > firstVersionWithStackMaps)
        throw;
    }
  }
  verifyMethods(file, types, Strategy::Inference);
}

} // namespace jaot
