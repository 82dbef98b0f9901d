// How Java's types are known in DWARF. Each unit only declares the classes of its variables, and a debugger
// finds the one definition (ClassTypes.h) by name.
#pragma once

#include "runtime/classfile/Descriptors.h"
#include "runtime/loader/Loading.h"

#include <llvm/BinaryFormat/Dwarf.h>

namespace jaot::debug {

/// As in source: "java.lang.String[]".
inline std::string typeNameOf(const Class &klass) {
  return klass.isArray() ? sourceNameOf(klass.name) : klass.externalName();
}

/// What a reference is declared as, or Object if that class is not loaded.
inline const Class &declaredClassOf(const Class &user, std::string_view descriptor) {
  const Class *loaded = peekClass(*user.loader, classNameOf(descriptor));
  return loaded ? *loaded : *user.display[0];
}

inline llvm::dwarf::TypeKind encodingOf(Type primitive) {
  switch (primitive) {
  case Type::Boolean: return llvm::dwarf::DW_ATE_boolean;
  case Type::Char: return llvm::dwarf::DW_ATE_UTF;
  case Type::Float:
  case Type::Double: return llvm::dwarf::DW_ATE_float;
  default: return llvm::dwarf::DW_ATE_signed;
  }
}

/// gdb tells the width of a character by its type's name.
inline std::string_view typeNameOf(Type primitive) {
  return primitive == Type::Char ? "char16_t" : keywordOf(primitive);
}

} // namespace jaot::debug
