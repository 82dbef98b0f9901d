// Verification by type checking (JVMS 4.10.1): one pass, in which each jump is checked against the frame that
// the StackMapTable declares for its target.
#include "runtime/classfile/ByteReader.h"
#include "runtime/support/Concat.h"
#include "runtime/verifier/MethodVerifier.h"

#include <algorithm>

namespace jaot {
namespace {

struct DeclaredFrame {
  uint32_t offset;
  TypeFrame frame;
};

/// JVMS 4.7.4.
class StackMapReader {
public:
  StackMapReader(MethodVerifier &verifier, Bytes table) : verifier(verifier), reader(table) {}

  std::vector<DeclaredFrame> read() {
    std::vector<DeclaredFrame> frames;
    TypeFrame frame = verifier.entryFrame();
    for (unsigned count = reader.u2(); count > 0; --count) {
      uint32_t offset = readFrame(frame) + (frames.empty() ? 0 : frames.back().offset + 1);
      if (frame.locals.size() > verifier.code.maxLocals || frame.stack.size() > verifier.code.maxStack)
        verifier.failFormat("StackMapTable format error: bad type array size");
      if (!verifier.startsInstruction(offset))
        verifier.fail("StackMapTable error: bad offset");
      frame.isThisUninitialized =
          std::ranges::count(frame.locals, SlotType{SlotType::UninitializedThis}) != 0;
      frames.push_back({offset, frame});
    }
    if (!reader.atEnd())
      verifier.failFormat("StackMapTable format error: wrong attribute size");
    return frames;
  }

private:
  enum FrameType : uint8_t {
    FirstWithOneItem = 64,
    FirstReserved = 128,
    ExtendedWithOneItem = 247,
    ExtendedSame = 251, // Those below it chop, and those above append.
    Full = 255,
  };

  /// Turns the previous frame into the next, and returns the offset_delta.
  uint32_t readFrame(TypeFrame &frame) {
    frame.stack.clear();
    uint8_t type = reader.u1();
    if (type < FirstReserved) {
      readTypes(frame.stack, type / FirstWithOneItem);
      return type % FirstWithOneItem;
    }
    if (type < ExtendedWithOneItem)
      verifier.failFormat("StackMapTable format error: reserved frame type");
    uint16_t delta = reader.u2();
    if (type == ExtendedWithOneItem) {
      readTypes(frame.stack, 1);
    } else if (type == Full) {
      frame.locals.clear();
      readTypes(frame.locals, reader.u2());
      readTypes(frame.stack, reader.u2());
    } else if (type >= ExtendedSame) {
      readTypes(frame.locals, type - ExtendedSame);
    } else {
      chop(frame.locals, ExtendedSame - type);
    }
    return delta;
  }

  void chop(std::vector<SlotType> &locals, unsigned count) const {
    for (; count > 0; --count) {
      if (locals.empty())
        verifier.failFormat("StackMapTable format error: bad chop");
      locals.resize(locals.size() - (locals.back().kind == SlotType::UpperHalf ? 2 : 1));
    }
  }

  void readTypes(std::vector<SlotType> &slots, unsigned count) {
    for (; count > 0; --count)
      appendType(slots, readType());
  }

  SlotType readType() {
    constexpr SlotType::Kind kinds[] = {SlotType::Top,
                                        SlotType::Int,
                                        SlotType::Float,
                                        SlotType::Double,
                                        SlotType::Long,
                                        SlotType::Null,
                                        SlotType::UninitializedThis,
                                        SlotType::Named,
                                        SlotType::Uninitialized};
    uint8_t tag = reader.u1();
    if (tag >= std::size(kinds))
      verifier.failFormat("StackMapTable format error: bad verification type");
    if (kinds[tag] == SlotType::Named) {
      uint16_t index = reader.u2();
      if (verifier.file.pool.tag(index) != ConstantTag::Class)
        verifier.failFormat("StackMapTable format error: bad class index");
      return verifier.types.named(verifier.file.pool.text(index));
    }
    if (kinds[tag] == SlotType::Uninitialized) {
      uint16_t offset = reader.u2();
      if (!verifier.startsInstruction(offset) || Opcode{verifier.code.bytes[offset]} != Opcode::New)
        verifier.failFormat("StackMapTable format error: bad offset for Uninitialized");
      return {SlotType::Uninitialized, offset};
    }
    return {kinds[tag]};
  }

  MethodVerifier &verifier;
  ByteReader reader;
};

class TypeChecker {
public:
  explicit TypeChecker(MethodVerifier &verifier) : verifier(verifier), frame(verifier.frame) {
    verifier.moveTo(0);
    if (Bytes table = verifier.code.attributes.find(verifier.file.pool, "StackMapTable"); !table.empty())
      declared = StackMapReader(verifier, table).read();
  }

  void run() {
    frame = verifier.entryFrame();
    auto nextDeclared = declared.begin();
    bool isReached = true;
    for (uint32_t offset = 0; offset < verifier.code.bytes.size();) {
      const Instruction &instruction = verifier.moveTo(offset);
      bool isDeclared = nextDeclared != declared.end() && nextDeclared->offset == offset;
      if (isDeclared) {
        if (isReached)
          requireFit(frame.stack, nextDeclared->frame,
                     [] { return "Instruction type does not match stack map"; });
        frame = nextDeclared++->frame;
      } else if (!isReached) {
        verifier.fail("Expecting a stack map frame", "Expected stackmap frame at this location.");
      }
      checkHandlers(offset, isDeclared || !verifier.writtenLocals.empty());
      verifier.execute();
      // A constructor that throws leaves its object neither uninitialized nor initialized.
      if (instruction.opcode == Opcode::InvokeSpecial && !verifier.writtenLocals.empty())
        checkHandlers(offset, true);
      verifier.forEachTarget([&](uint32_t target) { checkJump(target); });
      isReached = verifier.fallsThrough();
      offset = instruction.next;
    }
    if (isReached)
      verifier.fail("Control flow falls through code end");
  }

private:
  const TypeFrame &frameAt(uint32_t offset, std::string_view role) const {
    auto found = std::ranges::lower_bound(declared, offset, {}, &DeclaredFrame::offset);
    if (found == declared.end() || found->offset != offset)
      verifier.fail(concat("Expecting a stackmap frame at ", role, ' ', offset),
                    "Expected stackmap frame at this location.");
    return found->frame;
  }

  /// That the current locals, with this stack, can stand for the target's.
  void requireFit(std::span<const SlotType> stack, const TypeFrame &target,
                  FunctionRef<std::string()> problem) const {
    TypeSystem &types = verifier.types;
    auto requireSlot = [&](SlotType actual, SlotType expected, std::string_view part, size_t index) {
      if (!types.isAssignable(actual, expected))
        verifier.fail(problem(), concat("Type ", types.describe(actual), " (current frame, ", part, '[',
                                        index, "]) is not assignable to ", types.describe(expected),
                                        " (stack map, ", part, '[', index, "])"));
    };
    if (stack.size() != target.stack.size())
      verifier.fail(problem(), "Current frame's stack size doesn't match stackmap.");
    for (size_t index = 0; index < target.locals.size(); ++index)
      requireSlot(frame.local(index), target.locals[index], "locals", index);
    for (size_t index = 0; index < stack.size(); ++index)
      requireSlot(stack[index], target.stack[index], "stack", index);
    if (frame.isThisUninitialized && !target.isThisUninitialized)
      verifier.fail(problem(), "Current frame's flags are not assignable to stack map frame's.");
  }

  void checkJump(uint32_t target) const {
    requireFit(frame.stack, frameAt(target, "branch target"),
               [&] { return concat("Inconsistent stackmap frames at branch target ", target); });
  }

  /// Locals that fitted a handler at the last instruction still do, unless they have changed.
  void checkHandlers(uint32_t offset, bool localsChanged) const {
    for (const ExceptionHandler &handler : verifier.code.handlers) {
      if (offset < handler.start || offset >= handler.end || (!localsChanged && offset != handler.start))
        continue;
      SlotType caught = verifier.caughtType(handler);
      requireFit({&caught, 1}, frameAt(handler.handler, "exception handler"), [&] {
        return concat("Stack map does not match the one at exception handler ", handler.handler);
      });
    }
  }

  MethodVerifier &verifier;
  TypeFrame &frame;
  std::vector<DeclaredFrame> declared;
};

} // namespace

void checkTypes(MethodVerifier &verifier) { TypeChecker(verifier).run(); }

} // namespace jaot
