// Verification (JVMS 4.10): by type checking against StackMapTable from version 50 on, and by type inference
// for older class files. It needs nothing of the VM but the answers of a ClassHierarchy.
#pragma once

#include "runtime/classfile/ClassFile.h"

namespace jaot {

/// Names are as the class being verified sees them, and are never those of arrays. An answer may load
/// classes, and whatever that throws passes through the verifier.
class ClassHierarchy {
public:
  virtual bool isInterface(std::string_view name) = 0;
  virtual bool isSubclass(std::string_view name, std::string_view ancestor) = 0;
  /// Whether `referenced` is a superclass of the class being verified, and the member is a protected one that
  /// is declared in another run-time package (JVMS 4.10.1.8).
  virtual bool isProtectedElsewhere(std::string_view referenced, std::string_view name,
                                    std::string_view descriptor) = 0;

protected:
  ~ClassHierarchy() = default;
};

/// The file has passed the format checks. Throws ClassFormatFailure, mostly for a VerifyError.
void verifyClass(const ClassFile &file, ClassHierarchy &hierarchy);

} // namespace jaot
