// What must hold of a method's code whatever the types (JVMS 4.9.1), and how failures are reported.
#include "runtime/classfile/Constants.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/classfile/Names.h"
#include "runtime/classfile/StackEffects.h"
#include "runtime/support/Concat.h"
#include "runtime/verifier/MethodVerifier.h"

#include <algorithm>

namespace jaot {
namespace {

constexpr std::string_view verifyError = "java/lang/VerifyError";

size_t dimensionsOf(std::string_view className) { return className.find_first_not_of('['); }

unsigned localSlotsOf(Opcode opcode) {
  const OpcodeInfo &info = infoOf(opcode);
  std::string_view type = info.pops.empty() ? info.pushes : info.pops;
  return type == "J" || type == "D" ? 2 : 1;
}

} // namespace

void MethodVerifier::fail(std::string_view problem, std::string_view reason) const {
  if (strategy == Strategy::Inference)
    throw ClassFormatFailure{concat("(class: ", file.name(), ", method: ", method.name,
                                    " signature: ", method.descriptor, ") ", problem, " at offset ",
                                    instruction.offset, reason.empty() ? "" : ": ", reason),
                             verifyError};
  bool isDecodable = instructionLength(code.bytes, instruction.offset) != 0;
  throw ClassFormatFailure{
      concat(problem, "\nException Details:\n  Location:\n    ", file.name(), '.', method.name,
             method.descriptor, " @", instruction.offset, ": ",
             isDecodable ? infoOf(Opcode{code.bytes[instruction.offset]}).mnemonic : "<illegal>",
             reason.empty() ? "" : "\n  Reason:\n    ", reason, '\n'),
      verifyError};
}

void MethodVerifier::failFormat(std::string_view problem) const {
  throw ClassFormatFailure{concat(problem, " in method ", file.name(), '.', method.name, method.descriptor)};
}

const Instruction &MethodVerifier::moveTo(uint32_t offset) {
  return instruction = decodeInstruction(code.bytes, offset);
}

void MethodVerifier::forEachTarget(FunctionRef<void(uint32_t)> visit) const {
  OperandKind operand = infoOf(instruction.opcode).operand;
  if (operand == OperandKind::Branch16 || operand == OperandKind::Switch)
    visit(instruction.target);
  if (operand == OperandKind::Switch)
    for (const SwitchCase &entry : decodeSwitchCases(code.bytes, instruction.offset))
      visit(entry.target);
}

bool MethodVerifier::fallsThrough() const {
  Flow flow = infoOf(instruction.opcode).flow;
  return flow != Flow::Jumps && flow != Flow::Ends;
}

void MethodVerifier::checkStaticConstraints() {
  starts.assign(code.bytes.size(), false);
  for (uint32_t offset = 0, length = 0; offset < code.bytes.size(); offset += length) {
    instruction.offset = offset;
    length = instructionLength(code.bytes, offset);
    if (length == 0)
      fail("Bad instruction");
    starts[offset] = true;
  }
  for (uint32_t offset = 0; offset < code.bytes.size(); offset = instruction.next) {
    moveTo(offset);
    checkOperands();
    forEachTarget([&](uint32_t target) {
      if (!startsInstruction(target))
        fail("Illegal target of jump or branch");
    });
  }
  for (const ExceptionHandler &handler : code.handlers)
    checkHandler(handler);
}

void MethodVerifier::checkHandler(const ExceptionHandler &handler) {
  if (!startsInstruction(handler.start))
    failFormat(concat("Illegal exception table start_pc ", handler.start));
  if (handler.end != code.bytes.size() && !startsInstruction(handler.end))
    failFormat(concat("Illegal exception table end_pc ", handler.end));
  if (!startsInstruction(handler.handler))
    failFormat(concat("Illegal exception table handler_pc ", handler.handler));
  moveTo(handler.handler);
  if (!types.isAssignable(caughtType(handler), types.named("java/lang/Throwable")))
    fail(concat("Catch type is not a subclass of Throwable in exception handler ", handler.handler));
  if (code.maxStack == 0)
    fail("Operand stack overflow", "There is no room for the exception.");
}

void MethodVerifier::checkOperands() {
  Opcode opcode = instruction.opcode;
  if (strategy == Strategy::Checking && (opcode == Opcode::Jsr || opcode == Opcode::Ret))
    fail("Bad instruction", "Subroutines are not allowed in this class file version.");
  OperandKind operand = infoOf(opcode).operand;
  if (operand == OperandKind::Local || operand == OperandKind::Increment) {
    if (instruction.index + localSlotsOf(opcode) > code.maxLocals)
      fail("Illegal local variable number", concat("Local index ", instruction.index, " is invalid"));
  } else if (operand == OperandKind::Switch) {
    checkSwitch();
  } else if (operand == OperandKind::ArrayType) {
    if (elementTypeOfNewArray(instruction.value) == Type::Void)
      fail("Illegal primitive array type");
  } else if (opcode == Opcode::Ldc) {
    checkConstantOperand();
  } else if (isBetween(opcode, Opcode::GetStatic, Opcode::PutField)) {
    requireTag(file.pool.tag(instruction.index) == ConstantTag::FieldRef);
    if (dimensionsOf(file.pool.text(file.pool.member(instruction.index).owner)) != 0)
      fail(concat("Expecting reference to class in class ", file.name(), " at constant pool index ",
                  instruction.index));
  } else if (isBetween(opcode, Opcode::InvokeVirtual, Opcode::InvokeDynamic)) {
    checkInvokeOperand();
  } else if (operand == OperandKind::Pool16 || operand == OperandKind::MultiArray) {
    checkClassOperand();
  }
}

void MethodVerifier::requireTag(bool isRight) const {
  if (!isRight)
    fail(concat("Illegal type at constant pool entry ", instruction.index, " in class ", file.name()));
}

void MethodVerifier::checkSwitch() const {
  if (file.majorVersion < 51)
    for (uint32_t padding = instruction.offset + 1; padding % 4 != 0; ++padding)
      if (code.bytes[padding] != 0)
        fail("Nonzero padding byte in lookupswitch or tableswitch");
  std::vector<SwitchCase> cases = decodeSwitchCases(code.bytes, instruction.offset);
  if (std::ranges::adjacent_find(cases, std::greater_equal(), &SwitchCase::key) != cases.end())
    fail("Bad lookupswitch instruction");
}

void MethodVerifier::checkConstantOperand() const {
  ConstantTag tag = file.pool.tag(instruction.index);
  requireTag(isLoadable(tag) && (tag != ConstantTag::Class || file.majorVersion >= 49));
  bool isWide = slotCountOf(pushedType(instruction, file.pool)) == 2;
  requireTag(isWide == (Opcode{code.bytes[instruction.offset]} == Opcode::Ldc2W));
}

void MethodVerifier::checkInvokeOperand() const {
  Opcode opcode = instruction.opcode;
  ConstantTag tag = file.pool.tag(instruction.index);
  if (opcode == Opcode::InvokeDynamic)
    requireTag(tag == ConstantTag::InvokeDynamic);
  else if (opcode == Opcode::InvokeInterface)
    requireTag(tag == ConstantTag::InterfaceMethodRef);
  else
    requireTag(tag == ConstantTag::MethodRef || (tag == ConstantTag::InterfaceMethodRef &&
                                                 opcode != Opcode::InvokeVirtual && file.majorVersion >= 52));

  MemberRef member = file.pool.member(instruction.index);
  if (member.name.starts_with('<') && (opcode != Opcode::InvokeSpecial || member.name != "<init>"))
    fail("Illegal call to internal method");
  if (infoOf(opcode).operand != OperandKind::Pool16Wide)
    return;
  Bytes extra = code.bytes.subspan(instruction.offset + 3, 2);
  if (opcode == Opcode::InvokeDynamic) {
    if (extra[0] != 0 || extra[1] != 0)
      fail("Third and fourth operand bytes of invokedynamic must be zero");
  } else if (extra[0] != parameterSlotsOf(member.descriptor) + 1) {
    fail("Inconsistent args count operand in invokeinterface");
  } else if (extra[1] != 0) {
    fail("Fourth operand byte of invokeinterface must be zero");
  }
}

void MethodVerifier::checkClassOperand() const {
  requireTag(file.pool.tag(instruction.index) == ConstantTag::Class);
  size_t dimensions = dimensionsOf(file.pool.text(instruction.index));
  if (instruction.opcode == Opcode::New && dimensions != 0)
    fail("Illegal new instruction");
  if (instruction.opcode == Opcode::ANewArray && dimensions == maxArrayDimensions)
    fail("Illegal anewarray instruction, array has more than 255 dimensions");
  if (instruction.opcode == Opcode::MultiANewArray &&
      (instruction.value == 0 || static_cast<size_t>(instruction.value) > dimensions))
    fail(concat("Illegal dimension in multianewarray instruction: ", instruction.value));
}

} // namespace jaot
