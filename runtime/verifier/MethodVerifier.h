// What type checking and type inference share: the static constraints on a method's code, and the effect of
// each instruction on the types in a frame.
#pragma once

#include "runtime/classfile/Opcodes.h"
#include "runtime/verifier/TypeSystem.h"

namespace jaot {

struct TypeFrame {
  std::vector<SlotType> locals; // Those past the end are Top.
  std::vector<SlotType> stack;
  bool isThisUninitialized = false;

  SlotType local(size_t index) const { return index < locals.size() ? locals[index] : SlotType(); }
};

/// Appends a long's or double's upper half too.
inline void appendType(std::vector<SlotType> &slots, SlotType type) {
  slots.push_back(type);
  if (type.isWide())
    slots.push_back({SlotType::UpperHalf});
}

enum class Strategy : uint8_t { Checking, Inference };

class MethodVerifier {
public:
  MethodVerifier(const ClassFile &file, const MethodInfo &method, TypeSystem &types, Strategy strategy)
      : file(file), method(method), code(method.code), types(types), strategy(strategy),
        thisType(types.named(file.name())) {}

  /// JVMS 4.9.1, for reachable and unreachable code alike. All else here relies on it.
  void checkStaticConstraints();
  bool startsInstruction(uint32_t offset) const { return offset < starts.size() && starts[offset]; }
  /// Decodes an instruction, and makes it the place of any failure from now on.
  const Instruction &moveTo(uint32_t offset);

  TypeFrame entryFrame();
  SlotType caughtType(const ExceptionHandler &handler);
  /// Applies the current instruction to `frame`. Where control goes is the caller's business.
  void execute();
  /// Of the current instruction: a branch's or jsr's target, or all of a switch's.
  void forEachTarget(FunctionRef<void(uint32_t)> visit) const;
  bool fallsThrough() const;

  /// The problem is HotSpot's phrase for it; the reason gives the particulars.
  [[noreturn]] void fail(std::string_view problem, std::string_view reason = {}) const;
  [[noreturn]] void failFormat(std::string_view problem) const;

  const ClassFile &file;
  const MethodInfo &method;
  const Code &code;
  TypeSystem &types;

  TypeFrame frame;
  std::vector<uint16_t> writtenLocals; // By the last execute.

private:
  // StaticConstraints.cpp
  void checkOperands();
  void checkSwitch() const;
  void checkConstantOperand() const;
  void checkInvokeOperand() const;
  void checkClassOperand() const;
  void checkHandler(const ExceptionHandler &handler);
  void requireTag(bool isRight) const;

  // Instructions.cpp
  void push(SlotType type);
  SlotType popSlot();
  SlotType pop(SlotType expected);
  SlotType popReference();
  SlotType popArray(std::string_view components);
  void popParameters(std::string_view descriptor);
  void requireWholeValues(size_t slots) const;
  void requireLocal(SlotType expected) const;
  void setLocal(uint16_t index, SlotType type);
  void replaceEverywhere(SlotType from, SlotType to);
  void checkProtectedAccess(const MemberRef &member, SlotType receiver);
  SlotType constantType(uint16_t index);

  void executeByTable();
  void load();
  void store();
  void accessArray();
  void shuffleStack();
  void leaveMethod();
  void accessField();
  void invoke();
  void invokeConstructor(const MemberRef &constructor);
  void checkSpecialTarget(std::string_view referenced);
  void create();

  Strategy strategy;
  SlotType thisType;
  Instruction instruction{};
  std::vector<bool> starts;
};

void checkTypes(MethodVerifier &verifier);
void inferTypes(MethodVerifier &verifier);

} // namespace jaot
