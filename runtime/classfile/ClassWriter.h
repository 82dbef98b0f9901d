// Writes the small class files that the VM makes for itself. They have no stack maps, so they must be defined
// as trusted.
#pragma once

#include "runtime/classfile/ClassFile.h"
#include "runtime/classfile/Opcodes.h"
#include "runtime/support/FunctionRef.h"
#include "runtime/support/Types.h"

#include <optional>
#include <unordered_map>
#include <utility>

namespace jaot {

class PoolWriter {
public:
  uint16_t utf8(std::string_view text);
  /// A Class or a String.
  uint16_t text(ConstantTag tag, std::string_view text);
  uint16_t integer(jint value);
  uint16_t member(ConstantTag tag, std::string_view owner, std::string_view name,
                  std::string_view descriptor);

private:
  friend class ClassWriter;
  uint16_t add(ConstantTag tag, std::string_view contents);

  std::unordered_map<std::string, uint16_t> indices;
  std::string bytes;
  bool overflowed = false;
};

class CodeWriter {
public:
  /// The forward branches to one place.
  struct Label {
    std::vector<size_t> branches;
  };

  void emit(Opcode opcode);
  void pushInt(jint value);
  void pushString(std::string_view text);
  void pushClass(std::string_view name);
  /// new, anewarray, checkcast or instanceof.
  void withClass(Opcode opcode, std::string_view name);
  void accessField(Opcode opcode, std::string_view owner, std::string_view name, std::string_view descriptor);
  void call(Opcode opcode, std::string_view owner, std::string_view name, std::string_view descriptor,
            bool ownerIsInterface = false);

  unsigned newLocal(Type type);
  void load(Type type, unsigned local);
  void store(Type type, unsigned local);
  void returnValue(Type type);

  void branch(Opcode opcode, Label &target);
  void bind(const Label &label);

private:
  friend class ClassWriter;
  CodeWriter(PoolWriter &pool, unsigned argumentSlots) : pool(pool), localCount(argumentSlots) {}
  void emitWithIndex(Opcode opcode, unsigned index);
  void accessLocal(Opcode intOpcode, Type type, unsigned local);

  PoolWriter &pool;
  std::string bytes;
  unsigned localCount;
  unsigned widestCall = 0;
};

/// The class is final and synthetic, and extends Object.
class ClassWriter {
public:
  explicit ClassWriter(std::string name) : className(std::move(name)) {}

  const std::string &name() const { return className; }
  void addInterface(std::string_view name);
  void addField(uint16_t access, std::string_view name, std::string_view descriptor);
  /// The body may keep no more than eight slots on the operand stack beside the arguments of a call.
  void addMethod(uint16_t access, std::string_view name, std::string_view descriptor,
                 FunctionRef<void(CodeWriter &)> writeBody);

  /// Empty if the class exceeds a limit of the format (JVMS 4.11).
  std::optional<std::vector<uint8_t>> finish();

private:
  struct Table {
    unsigned count = 0;
    std::string bytes;
  };
  void addMember(Table &table, uint16_t access, std::string_view name, std::string_view descriptor);

  std::string className;
  PoolWriter pool;
  Table interfaces;
  Table fields;
  Table methods;
};

} // namespace jaot
