#include "compiler/debug/DwarfWriter.h"

#include "compiler/support/Bytes.h"

#include <llvm/Support/LEB128.h>
#include <llvm/Support/raw_ostream.h>

#include <utility>

using namespace llvm::dwarf;

namespace jaot::debug {
namespace {

/// By the alternative that an Attribute holds.
constexpr Form forms[] = {DW_FORM_udata, DW_FORM_string, DW_FORM_ref4, DW_FORM_exprloc};

void appendNumber(std::string &bytes, uint64_t number) {
  llvm::raw_string_ostream out(bytes);
  llvm::encodeULEB128(number, out);
}

} // namespace

Expression &Expression::operator<<(LocationAtom operation) {
  bytes += static_cast<char>(operation);
  return *this;
}

Expression &Expression::operator<<(const Expression &more) {
  bytes += more.bytes;
  return *this;
}

Expression &Expression::push(uint64_t number) {
  appendNumber((*this << DW_OP_constu).bytes, number);
  return *this;
}

Expression &Expression::add(int64_t number) {
  return push(std::abs(number)) << (number < 0 ? DW_OP_minus : DW_OP_plus);
}

Expression &Expression::loadWord() {
  appendNumber((*this << DW_OP_deref_size).bytes, sizeof(uint32_t));
  return *this;
}

Expression &Expression::piece(uintptr_t address, size_t size) {
  appendNumber((push(address) << DW_OP_piece).bytes, size);
  return *this;
}

Label DwarfWriter::newLabel() {
  labelOffsets.push_back(0);
  return static_cast<Label>(labelOffsets.size() - 1);
}

void DwarfWriter::addValue(const Attribute &attribute) {
  if (const auto *number = std::get_if<uint64_t>(&attribute.value)) {
    appendNumber(entries, *number);
  } else if (const auto *text = std::get_if<std::string_view>(&attribute.value)) {
    entries.append(*text).push_back('\0');
  } else if (const auto *label = std::get_if<Label>(&attribute.value)) {
    references.emplace_back(entries.size(), *label);
    entries.append(sizeof(uint32_t), '\0');
  } else {
    const std::string &program = std::get<Expression>(attribute.value).bytes;
    appendNumber(entries, program.size());
    entries += program;
  }
}

void DwarfWriter::add(Tag tag, llvm::ArrayRef<Attribute> attributes, Label label,
                      llvm::function_ref<void()> addChildren) {
  std::string shape;
  appendNumber(shape, tag);
  appendNumber(shape, addChildren ? DW_CHILDREN_yes : DW_CHILDREN_no);
  for (const Attribute &attribute : attributes) {
    appendNumber(shape, attribute.name);
    appendNumber(shape, forms[attribute.value.index()]);
  }
  auto [code, isNew] = abbreviationCodes.try_emplace(shape, abbreviationCodes.size() + 1);
  if (isNew) {
    appendNumber(abbreviations, code->second);
    abbreviations.append(shape).append(2, '\0');
  }

  labelOffsets[static_cast<size_t>(label)] = headerSize + entries.size();
  appendNumber(entries, code->second);
  for (const Attribute &attribute : attributes)
    addValue(attribute);
  if (addChildren) {
    addChildren();
    entries += '\0';
  }
}

std::string DwarfWriter::takeEntries() {
  for (auto [place, label] : references)
    entries.replace(place, sizeof(uint32_t), asText(bytesOf(labelOffsets[static_cast<size_t>(label)])));
  return std::move(entries);
}

std::string DwarfWriter::takeAbbreviations() { return std::move(abbreviations) + '\0'; }

} // namespace jaot::debug
