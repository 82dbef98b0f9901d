// The state of one method's translation, shared by the files that each translate a family of instructions.
//
// Locals, and the operand stack between blocks, live in one alloca per slot and type, which makes no demand
// on the shape of the control flow; they are promoted to registers at the end. The bytecode has been
// verified.
#pragma once

#include "compiler/frontend/Builder.h"
#include "runtime/classfile/ClassFile.h"

#include <map>
#include <set>

namespace jaot::ir {

class Translator final : public Builder {
public:
  Translator(Unit &unit, Method &method, Function &function);
  void run();

private:
  /// The subroutine whose return address a variable holds.
  using ReturnAddresses = std::map<unsigned, uint32_t>;

  struct Block {
    BasicBlock *start = nullptr;
    SmallVector<llvm::Type *, 2> entryStack;
    ReturnAddresses returnAddresses;
    bool hasUnresolved = false;
  };

  struct Subroutine {
    struct Caller {
      uint32_t next;
      ReturnAddresses returnAddresses;
    };
    struct Exit {
      SwitchInst *table;
      SmallVector<Value *> stack;
      ReturnAddresses returnAddresses;
    };
    std::vector<Caller> callers;
    std::vector<Exit> exits;
  };

  /// The handlers that cover an instruction.
  struct Catchers {
    BasicBlock *landingPad = nullptr;
    BasicBlock *dispatch = nullptr; // Expects the throwable in exceptionSlot.
  };

  // Translate.cpp
  void findBlocks();
  void enterMethod();
  void translateBlock(uint32_t offset);
  void translateInstruction();
  void shuffleStack();
  void branchIf(Value *condition);
  void translateSwitch();
  void leaveMethod(Value *result);
  /// Hands the operand stack to the block at an offset.
  BasicBlock *edgeTo(uint32_t offset);
  /// Has the block at an offset translated, starting from this state unless another edge was first.
  BasicBlock *reach(uint32_t offset, ArrayRef<Value *> entryStack, const ReturnAddresses &known);
  void storeStack();
  Value *loadVariable(unsigned index, llvm::Type *type);
  void storeVariable(unsigned index, Value *value);
  AllocaInst *variable(unsigned index, llvm::Type *type);
  void push(Value *value) { stack.push_back(value); }
  Value *pop() { return stack.pop_back_val(); }
  SmallVector<Value *> pop(size_t count);

  // TranslateSubroutines.cpp
  void translateSubroutineCall();
  void translateSubroutineReturn();
  void connectReturn(const Subroutine::Caller &caller, const Subroutine::Exit &exit);

  // TranslateExceptions.cpp
  BasicBlock *addUnwindEdge() override;
  Catchers *catchersHere();
  void buildDispatch(BasicBlock *dispatch, ArrayRef<unsigned> handlers);
  void throwObject(Value *throwable);

  // TranslateArithmetic.cpp
  Value *arithmetic(Opcode opcode);
  Value *divide(Value *dividend, Value *divisor, bool remainder);
  Value *compare(Opcode opcode);
  Value *convert(Opcode opcode);

  // TranslateObjects.cpp
  void loadConstant();
  void loadLinkedConstant();
  void accessField();
  Value *checkedElementAddress(Value *array, Value *index, Type element);
  void loadElement(Type element);
  void storeElement(Type element);
  void allocate();
  void testType();
  void requireInitialized(Class &klass);
  /// Leaves the instruction to the runtime, which resolves it or throws. Pops and pushes as the shape says.
  void executeAtRunTime(std::string_view shape);

  // TranslateInvoke.cpp
  void invoke();
  bool invokeLinked(std::string_view shape);
  bool invokeMemberName(Method &linker, std::string_view shape);
  void pushResult(Value *result);

  // TranslateLoop.cpp
  void cutOutLoop();
  Value *frameSlot(unsigned slot);
  void storeInFrame(unsigned slot, Value *value);
  void leaveLoop(LoopExit exit);
  unsigned slotOfVariable(unsigned index, const Block &block) const;

  // NativeStub.cpp
  void callNative();
  void callJdkNative(ArrayRef<Value *> arguments);
  void callJniFunction(ArrayRef<Value *> arguments);
  Value *loadNativeCode();
  Value *hasPendingException();

  Method &method;
  Class &holder;
  Function &function;
  const Code *code;
  DISubprogram *scope;
  const LoopRange *loop; // Null for the whole method.

  Block *currentBlock = nullptr;
  Bytecode current{};
  SmallVector<Value *> stack;
  std::map<uint32_t, Block> blocks;
  std::set<uint32_t> pendingBlocks;
  std::map<uint32_t, Subroutine> subroutines;
  ReturnAddresses returnAddresses;
  DenseMap<Value *, uint32_t> subroutineOfValue;
  DenseMap<std::pair<unsigned, llvm::Type *>, AllocaInst *> variables;
  std::vector<AllocaInst *> variablesInOrder;
  std::map<SmallVector<unsigned>, Catchers> catchers;
  Value *monitor = nullptr; // Held by a synchronized method, from its entry on.
  bool setsFinalField = false;
};

} // namespace jaot::ir
