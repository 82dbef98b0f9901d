// The verifier's types, and which can stand for which (JVMS 4.10.1.2).
#pragma once

#include "runtime/support/Types.h"
#include "runtime/verifier/Verifier.h"

#include <deque>
#include <map>
#include <unordered_map>

namespace jaot {

/// The type of one local variable or one slot of the operand stack.
struct SlotType {
  enum Kind : uint8_t {
    Top,
    Int,
    Float,
    Long,
    Double,
    UpperHalf,     // Of the long or double in the slot below.
    ReturnAddress, // Into the subroutine that starts at `detail`.
    UninitializedThis,
    Uninitialized, // From the `new` at offset `detail`.
    Null,
    Named, // A class or array; `detail` is the TypeSystem's.
    Union, // One of several Named types, where inference has joined paths; `detail` is the TypeSystem's.
  };

  Kind kind : 8 = Top;
  uint32_t detail : 24 = 0;

  bool operator==(const SlotType &) const = default;
  bool isWide() const { return kind == Long || kind == Double; }
  bool isReference() const { return kind >= UninitializedThis; }
  bool isInitializedReference() const { return kind >= Null; }
};

class TypeSystem {
public:
  explicit TypeSystem(ClassHierarchy &hierarchy) : hierarchy(hierarchy) {}

  /// The text must outlive this.
  SlotType named(std::string_view classOrArrayName);
  SlotType ofDescriptor(std::string_view fieldDescriptor);
  static SlotType ofPrimitive(Type type);
  SlotType arrayOf(std::string_view componentDescriptor);
  std::string_view nameOf(SlotType named) const { return names[named.detail]; }

  bool isAssignable(SlotType from, SlotType to);
  /// Top if they have nothing in common. A union stands in for the common superclass, so that no class has to
  /// be loaded until the value is used.
  SlotType join(SlotType first, SlotType second);
  /// Whether the type is null, or else an array each of whose possible component descriptors starts with one
  /// of these characters.
  bool isArrayOf(SlotType type, std::string_view components) const;
  /// Takes what isArrayOf references.
  SlotType componentOf(SlotType array);

  std::string describe(SlotType type) const;

  ClassHierarchy &hierarchy;

private:
  using Members = std::vector<uint32_t>; // Sorted indexes of names.

  Members membersOf(SlotType type) const;
  bool isNameAssignable(std::string_view from, std::string_view to);

  std::vector<std::string_view> names;
  std::unordered_map<std::string_view, uint32_t> nameIndexes;
  std::deque<std::string> madeNames;
  std::vector<const Members *> unions;
  std::map<Members, uint32_t> unionIndexes;
};

} // namespace jaot
