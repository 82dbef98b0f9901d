// The message of a NullPointerException that an instruction threw (JEP 358), word for word as HotSpot has it:
// what the instruction could not do, and the expression that gave it the null.
#include "runtime/classfile/Descriptors.h"
#include "runtime/classfile/LocalVariables.h"
#include "runtime/classfile/StackEffects.h"
#include "runtime/heap/Strings.h"
#include "runtime/loader/Messages.h"
#include "runtime/natives/Native.h"
#include "runtime/stack/Backtrace.h"

#include <bitset>
#include <map>

namespace jaot {
namespace {

using enum Opcode;

/// What is known before an instruction runs.
struct Origins {
  static constexpr uint32_t unknown = UINT32_MAX;
  static constexpr uint32_t trackedLocals = 64;

  std::vector<uint32_t> stack; // The instruction that pushed each slot.
  std::bitset<trackedLocals> writtenLocals;

  bool isWritten(uint32_t local) const { return local >= trackedLocals || writtenLocals[local]; }
  void apply(const Instruction &instruction, const ConstantPool &pool);
};

void Origins::apply(const Instruction &instruction, const ConstantPool &pool) {
  Opcode opcode = instruction.opcode;
  if (opcode == Pop || opcode == Pop2) {
    stack.resize(stack.size() - (opcode == Pop ? 1 : 2));
  } else if (isBetween(opcode, Dup, Dup2X2)) {
    auto [count, skipped] = duplicationOf(opcode);
    std::vector<uint32_t> copied(stack.end() - count, stack.end());
    stack.insert(stack.end() - count - skipped, copied.begin(), copied.end());
  } else if (opcode == Swap) {
    std::swap(stack.end()[-1], stack.end()[-2]);
  } else if (opcode != CheckCast) {
    uint32_t popped = poppedSlots(instruction, pool);
    if (isBetween(opcode, IStore, AStore))
      for (uint32_t local = instruction.index; local < std::min(instruction.index + popped, trackedLocals);
           ++local)
        writtenLocals.set(local);
    stack.resize(stack.size() - popped);
    stack.insert(stack.end(), slotCountOf(pushedType(instruction, pool)), instruction.offset);
  }
}

std::string shortClassName(std::string_view internalName) {
  bool isCommon = internalName == "java/lang/Object" || internalName == "java/lang/String";
  return withDots(isCommon ? internalName.substr(internalName.rfind('/') + 1) : internalName);
}

/// Among parameters, HotSpot drops the package from every name that only begins as the two common ones do.
std::string shortParameterName(std::string_view descriptor) {
  std::string name = sourceNameOf(descriptor);
  bool isCommon = name.starts_with("java.lang.Object") || name.starts_with("java.lang.String");
  return isCommon ? name.substr(std::string_view("java.lang.").size()) : name;
}

class Explanation {
public:
  explicit Explanation(const Method &method)
      : method(method), code(*method.bytecode()), pool(method.holder->file().pool) {}

  /// Empty if the instruction throws no NullPointerException of its own.
  std::string explain(uint32_t bytecodeIndex);

private:
  /// How many fields and elements deep an expression is spelled out.
  static constexpr int fullDetail = 5;

  std::string describeAction(const Instruction &instruction) const;
  std::string describeCall(const Instruction &call) const;
  std::string describeLocal(const Instruction &load, bool isUnwritten) const;
  /// The expression in the slot that lies this far below the top of the stack; empty if it has no name.
  std::string describeOperand(uint32_t bytecodeIndex, uint32_t distance, int detail) const;
  std::optional<Instruction> originOf(uint32_t bytecodeIndex, uint32_t distance) const;

  void traceUpTo(uint32_t bytecodeIndex);
  void flowFrom(const Instruction &instruction, Origins origins);

  const Method &method;
  const Code &code;
  const ConstantPool &pool;
  std::map<uint32_t, Origins> originsAt;
};

void Explanation::traceUpTo(uint32_t bytecodeIndex) {
  originsAt[0] = {};
  for (const ExceptionHandler &handler : code.handlers)
    originsAt.try_emplace(handler.handler, Origins{{Origins::unknown}});
  for (size_t known = 0; known != originsAt.size();) {
    known = originsAt.size();
    for (auto &[offset, origins] : originsAt) {
      if (offset == bytecodeIndex)
        return;
      flowFrom(decodeInstruction(code.bytes, offset), origins);
    }
  }
}

void Explanation::flowFrom(const Instruction &instruction, Origins origins) {
  origins.apply(instruction, pool);
  auto flowTo = [&](uint32_t target) {
    Origins &merged = originsAt[target];
    for (size_t slot = 0; slot < std::min(merged.stack.size(), origins.stack.size()); ++slot)
      if (merged.stack[slot] != origins.stack[slot])
        origins.stack[slot] = Origins::unknown;
    merged = origins;
  };
  const OpcodeInfo &info = infoOf(instruction.opcode);
  if (info.flow != Flow::Jumps && info.flow != Flow::Ends)
    flowTo(instruction.next);
  if (info.operand == OperandKind::Branch16 || info.operand == OperandKind::Switch)
    flowTo(instruction.target);
  if (info.operand == OperandKind::Switch)
    for (SwitchCase entry : decodeSwitchCases(code.bytes, instruction.offset))
      flowTo(entry.target);
}

std::optional<Instruction> Explanation::originOf(uint32_t bytecodeIndex, uint32_t distance) const {
  auto found = originsAt.find(bytecodeIndex);
  uint32_t origin = found == originsAt.end() ? Origins::unknown : found->second.stack.rbegin()[distance];
  return origin == Origins::unknown ? std::nullopt : std::optional(decodeInstruction(code.bytes, origin));
}

std::string Explanation::describeCall(const Instruction &call) const {
  MemberRef callee = pool.member(call.index);
  std::string parameters;
  for (std::string_view parameter : parametersOf(callee.descriptor))
    parameters += concat(parameters.empty() ? "" : ", ", shortParameterName(parameter));
  return concat(shortClassName(pool.text(callee.owner)), '.', callee.name, '(', parameters, ')');
}

std::string Explanation::describeAction(const Instruction &instruction) const {
  constexpr std::string_view elements[] = {"int",    "long",         "float", "double",
                                           "object", "byte/boolean", "char",  "short"};
  Opcode opcode = instruction.opcode;
  if (isBetween(opcode, IALoad, SALoad))
    return concat("load from ", elements[distanceFrom(IALoad, opcode)], " array");
  if (isBetween(opcode, IAStore, SAStore))
    return concat("store to ", elements[distanceFrom(IAStore, opcode)], " array");
  switch (opcode) {
  case ArrayLength: return "read the array length";
  case AThrow: return "throw exception";
  case MonitorEnter: return "enter synchronized block";
  case MonitorExit: return "exit synchronized block";
  case GetField: return concat("read field \"", pool.member(instruction.index).name, '"');
  case PutField: return concat("assign field \"", pool.member(instruction.index).name, '"');
  case InvokeVirtual:
  case InvokeSpecial:
  case InvokeInterface:
    // A constructor's receiver is never null: the program made this exception itself.
    return pool.member(instruction.index).name == "<init>"
               ? ""
               : concat("invoke \"", describeCall(instruction), '"');
  default: return "";
  }
}

std::string Explanation::describeLocal(const Instruction &load, bool isUnwritten) const {
  for (const LocalVariable &variable : localVariablesOf(code, pool))
    if (variable.slot == load.index && load.offset >= variable.start && load.offset <= variable.end)
      return std::string(variable.name);
  if (isUnwritten && load.index < method.argumentSlots) {
    size_t argument = 0;
    for (uint32_t end = 0;
         (end += slotCountOf(static_cast<Type>(method.argumentTypes()[argument]))) <= load.index;)
      ++argument;
    size_t parameter = argument + method.isStatic();
    return parameter == 0 ? "this" : concat("<parameter", parameter, '>');
  }
  return concat("<local", load.index, '>');
}

std::string Explanation::describeOperand(uint32_t bytecodeIndex, uint32_t distance, int detail) const {
  std::optional<Instruction> origin = detail > 0 ? originOf(bytecodeIndex, distance) : std::nullopt;
  if (!origin)
    return "";
  auto orElse = [](const std::string &text, const char *other) { return text.empty() ? other : text; };
  if (isBetween(origin->opcode, IConstM1, IConst5))
    return concat(distanceFrom(IConst0, origin->opcode));
  if (isBetween(origin->opcode, InvokeVirtual, InvokeInterface))
    return describeCall(*origin);
  switch (origin->opcode) {
  case AConstNull: return "null";
  case BIPush:
  case SIPush: return concat(origin->value);
  case ILoad:
  case ALoad: return describeLocal(*origin, !originsAt.at(bytecodeIndex).isWritten(origin->index));
  case IALoad:
  case AALoad:
    return concat(orElse(describeOperand(origin->offset, 1, detail - 1), "<array>"), '[',
                  orElse(describeOperand(origin->offset, 0, detail), "..."), ']');
  case GetStatic: {
    MemberRef field = pool.member(origin->index);
    return concat(shortClassName(pool.text(field.owner)), '.', field.name);
  }
  case GetField: {
    std::string object = describeOperand(origin->offset, 0, detail - 1);
    return concat(object, object.empty() ? "" : ".", pool.member(origin->index).name);
  }
  default: return "";
  }
}

std::string Explanation::explain(uint32_t bytecodeIndex) {
  Instruction failed = decodeInstruction(code.bytes, bytecodeIndex);
  std::string action = describeAction(failed);
  if (action.empty())
    return "";
  traceUpTo(bytecodeIndex);
  uint32_t distance = poppedSlots(failed, pool) - 1; // The null is always the deepest operand.
  std::optional<Instruction> origin = originOf(bytecodeIndex, distance);
  if (!origin)
    return concat("Cannot ", action);
  std::string cause = describeOperand(bytecodeIndex, distance, fullDetail);
  // HotSpot leaves its sentence unfinished where the origin has no name.
  return concat("Cannot ", action, " because ",
                isBetween(origin->opcode, InvokeVirtual, InvokeInterface) ? "the return value of \"" : "\"",
                cause, cause.empty() ? "" : "\" is null");
}

String *getExtendedMessage(Object *exception) {
  std::optional<JavaFrame> frame = topFrameOf(*exception);
  if (!frame || !frame->method->bytecode())
    return nullptr;
  std::string message = Explanation(*frame->method).explain(frame->bytecodeIndex);
  return message.empty() ? nullptr : newString(message);
}

} // namespace

JAOT_NATIVES("java/lang/NullPointerException", native<getExtendedMessage>("getExtendedNPEMessage"));

} // namespace jaot
