// Hashes of what the stages that read the VM can see there. They let a unit be found in the cache with no IR
// made at all, for as long as edits leave alone what it was made from.
//
// Those stages start from methods, objects and the hierarchy's answers, and only ever go from there to what
// an instruction or a descriptor names, and to supertypes. Each hash covers those steps.
#pragma once

#include "compiler/analysis/Hierarchy.h"
#include "compiler/backend/Compile.h"
#include "runtime/classfile/Opcodes.h"

#include <llvm/ADT/DenseSet.h>

#include <atomic>

namespace jaot {

/// Made from its class's address, its name and its descriptor, so it stays when the method moves. Zero for
/// none.
using MethodId = uint64_t;
MethodId idOf(const Method *method);
std::vector<MethodId> idsOf(llvm::ArrayRef<Method *> methods);

/// What one unit's stages looked at.
struct Ingredients {
  /// As Hierarchy::Question.
  struct Question {
    MethodId resolved;
    Compact<Class> bound;
    Hierarchy::Source source{};
    uint8_t limit = 0;
    uint16_t padding = 0;
  };

  std::vector<MethodId> methods; // With their bytecode.
  std::vector<Compact<const Object>> objects;
  std::vector<Compact<const uint32_t>> words; // Of metadata.
  std::vector<Question> questions;
  std::vector<Question> selections; // See Vm::consult.
};

class Fingerprints {
public:
  using Hash = uint64_t;

  Fingerprints(const Program &program, const Hierarchy &hierarchy, const CompileOptions &options);

  /// What any unit may read without asking: the options, and the classes of the JDK pack.
  Hash ofWorld() const { return world; }
  /// The ingredients may be an earlier build's, in which the same addresses held other things. Any thread
  /// may call this.
  Hash of(const Ingredients &ingredients) const;
  /// Null if this build has no such method.
  Method *methodWith(MethodId id) const { return methodsById.lookup(id); }

private:
  Hash describeClass(const Class &klass);
  Hash ofClass(const Class *klass) const { return classes.lookup(klass); }
  Hash ofDescriptor(const Class &from, std::string_view descriptor) const;
  Hash ofField(const Field *field) const;
  Hash ofSignature(const Method *method) const;
  Hash ofCollecting(const Method *callee) const;
  Hash ofOperand(Method &method, const Instruction &instruction) const;
  Hash ofConstant(Class &holder, uint16_t index) const;
  Hash ofCounts(const Method &method) const;
  Hash ofMethod(Method *method) const;
  Hash ofObject(const Object *object) const;
  Hash ofWord(const void *word) const;
  Hash ofAnswer(const Ingredients::Question &question) const;
  Hash ofSelection(const Ingredients::Question &selection) const;

  /// Zero until they are needed.
  struct MethodHashes {
    std::atomic<Hash> signature = 0;
    std::atomic<Hash> collecting = 0;
    std::atomic<Hash> whole = 0;
  };

  const Profile &profile;
  const Hierarchy &hierarchy;
  llvm::DenseMap<const Class *, Hash> classes;
  llvm::DenseMap<const Method *, size_t> methodNumbers;
  llvm::DenseMap<MethodId, Method *> methodsById;
  mutable std::vector<MethodHashes> methods;
  llvm::DenseSet<const Object *> objects;
  Hash world = 0;
};

} // namespace jaot
