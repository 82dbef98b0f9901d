// The invokedynamic sites that javac emits, linked by writing the bytecode that their bootstraps stand for.
//
// A generator takes only what is plainly valid. For anything else it returns null, or throws, and the real
// bootstrap runs instead, so every error is still the JDK's own.
#pragma once

#include "runtime/classfile/ClassWriter.h"
#include "runtime/loader/Class.h"

namespace jaot {

struct JavacSite {
  Class &host;
  const ConstantPool &pool;
  std::string_view name;
  std::string_view descriptor;
  std::span<const uint16_t> arguments; // Of the bootstrap method.

  /// Zero unless there is such an argument and it has this tag.
  uint16_t argument(size_t position, ConstantTag tag) const {
    return position < arguments.size() && pool.tag(arguments[position]) == tag ? arguments[position] : 0;
  }

  /// Starts the class, named for the host and the kind of site.
  ClassWriter newClass(std::string_view kind) const;
  /// Adds the static method that the site is to call.
  static void addTarget(ClassWriter &writer, std::string_view descriptor,
                        FunctionRef<void(CodeWriter &)> writeBody);
  /// Defines the class, and returns that method.
  Method *define(ClassWriter &writer) const;
};

Method *linkLambda(const JavacSite &site);
Method *linkLambdaWithFlags(const JavacSite &site);
Method *linkConcatenation(const JavacSite &site);
Method *linkConcatenationWithConstants(const JavacSite &site);
Method *linkRecordMethod(const JavacSite &site);
Method *linkTypeSwitch(const JavacSite &site);
Method *linkEnumSwitch(const JavacSite &site);

/// The method that a MethodHandle constant names, if it is a static one.
std::optional<MemberRef> staticMethodOf(const ConstantPool &pool, uint16_t handle);

struct ConcatOperand {
  std::string prefix; // The constant text before it.
  std::string_view descriptor;
  unsigned local;
};
/// Leaves the new string on the operand stack.
void writeConcatenation(CodeWriter &code, std::vector<ConcatOperand> operands, std::string_view suffix);

/// JVMS table 5.4.3.5-A.
enum class HandleReference : uint8_t {
  GetField = 1,
  InvokeVirtual = 5,
  InvokeStatic,
  InvokeSpecial,
  NewInvokeSpecial,
  InvokeInterface
};

} // namespace jaot
