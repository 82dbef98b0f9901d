// Writes one DWARF unit whose addresses are all known, so that it needs no relocations.
//
// LLVM's debug metadata cannot say that a structure lies elsewhere than where its pointer points, which is
// what a narrow reference needs.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/BinaryFormat/Dwarf.h>

#include <variant>
#include <vector>

namespace jaot::debug {

/// A program for DWARF's stack machine.
class Expression {
public:
  Expression &operator<<(llvm::dwarf::LocationAtom operation);
  Expression &operator<<(const Expression &more);
  Expression &push(uint64_t number);
  Expression &add(int64_t number);
  /// Replaces an address with the four bytes there.
  Expression &loadWord();
  /// The next part of a value that is scattered over memory.
  Expression &piece(uintptr_t address, size_t size);

  std::string bytes;
};

/// Names an entry, which may be written later than those that refer to it.
enum class Label : uint32_t { None };

struct Attribute {
  llvm::dwarf::Attribute name;
  std::variant<uint64_t, std::string_view, Label, Expression> value;
};

class DwarfWriter {
public:
  Label newLabel();
  void add(llvm::dwarf::Tag tag, llvm::ArrayRef<Attribute> attributes, Label label = Label::None,
           llvm::function_ref<void()> addChildren = {});

  /// What follows the unit's header in .debug_info.
  std::string takeEntries();
  std::string takeAbbreviations();

  /// Of DWARF 4's unit header. References count from its start.
  static constexpr uint32_t headerSize = 11;
  static constexpr uint16_t version = 4;

private:
  void addValue(const Attribute &attribute);

  std::string entries;
  std::string abbreviations;
  llvm::StringMap<uint32_t> abbreviationCodes;
  std::vector<uint32_t> labelOffsets{0};
  std::vector<std::pair<size_t, Label>> references;
};

} // namespace jaot::debug
