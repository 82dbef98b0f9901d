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

/// What one unit's stages looked at.
struct Ingredients {
  std::vector<Compact<Method>> methods; // With their bytecode.
  std::vector<Compact<const Object>> objects;
  std::vector<Compact<const uint32_t>> words; // Of metadata.
  std::vector<Hierarchy::Question> questions;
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

private:
  Hash describeClass(const Class &klass);
  Hash ofClass(const Class *klass) const { return classes.lookup(klass); }
  Hash ofDescriptor(const Class &from, std::string_view descriptor) const;
  Hash ofField(const Field *field) const;
  Hash ofSignature(const Method *method) const;
  Hash ofOperand(Method &method, const Instruction &instruction) const;
  Hash ofConstant(Class &holder, uint16_t index) const;
  Hash ofCounts(const Method &method) const;
  Hash ofMethod(Method *method) const;
  Hash ofObject(const Object *object) const;
  Hash ofWord(const void *word) const;
  Hash ofAnswer(const Hierarchy::Question &question) const;

  /// Zero until they are needed.
  struct MethodHashes {
    std::atomic<Hash> signature = 0;
    std::atomic<Hash> whole = 0;
  };

  const Profile &profile;
  const Hierarchy &hierarchy;
  llvm::DenseMap<const Class *, Hash> classes;
  llvm::DenseMap<const Method *, size_t> methodNumbers;
  mutable std::vector<MethodHashes> methods;
  llvm::DenseSet<const Object *> objects;
  Hash world = 0;
};

} // namespace jaot
