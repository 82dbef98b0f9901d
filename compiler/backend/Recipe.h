// The cache's entry for a unit as a whole: what it was last made from, and which object file that gave.
#pragma once

#include "compiler/backend/Fingerprints.h"
#include "compiler/frontend/Vm.h"

#include <llvm/ADT/SetVector.h>

namespace jaot {

struct Recipe {
  std::string objectKey;
  Fingerprints::Hash fingerprint = 0; // Of the ingredients, at that time.
  Ingredients ingredients;
  std::vector<MethodId> numberedMethods; // In the object file.

  std::string toBytes() const;
  /// Empty unless toBytes made them.
  static std::optional<Recipe> fromBytes(std::string_view bytes);
};

/// The frozen VM, which notes what a unit's stages look at.
class WatchedVm final : public ir::Vm {
public:
  explicit WatchedVm(std::span<Method *const> compiled) : methods(compiled.begin(), compiled.end()) {}

  void hold(const Object &object) override { objects.insert(&object); }
  uint32_t read(const uint32_t &word) override {
    words.insert(&word);
    return word;
  }
  bool isPrepared(const Method &method) override {
    methods.insert(const_cast<Method *>(&method));
    return Vm::isPrepared(method);
  }
  void consult(Class &receiver, Method &resolved) override { selections.insert({&receiver, &resolved}); }
  Hierarchy watch(const Hierarchy &hierarchy) { return hierarchy.noting(questions); }

  Ingredients ingredients() const;

private:
  llvm::SetVector<Method *> methods;
  llvm::SetVector<const Object *> objects;
  llvm::SetVector<const uint32_t *> words;
  std::set<Hierarchy::Question> questions;
  llvm::SetVector<std::pair<Class *, Method *>> selections;
};

} // namespace jaot
