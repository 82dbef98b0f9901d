// One LLVM module, and how Java things are spelled in it.
//
// Metadata never moves, so a class is simply its address, as an i32. Nor does an object that code refers to
// (see Vm.h), so it is an offset from one symbol that stands for all of the heap. For methods, see
// MethodNumbers.h.
#pragma once

#include "compiler/frontend/Ir.h"
#include "compiler/frontend/MethodNumbers.h"
#include "compiler/frontend/Vm.h"
#include "runtime/jit/LoopCode.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/Module.h>

#include <optional>

namespace jaot::ir {

enum class Marker : uint8_t {
#define JAOT_MARKER(name, spelling, signature, effects) name,
#include "compiler/frontend/Markers.def"
};

enum class Entry : uint8_t {
#define JAOT_ENTRY(name, signature, keeps) name,
#include "runtime/entry/Entries.def"
};

/// On a function that cannot be part of a Java recursion, so that calling it needs no check of the stack.
constexpr const char *shallowAttribute = "jaot.shallow";

/// On a load from an array of the snapshot: the class of its components.
constexpr const char *componentMetadata = "jaot.component";

/// What a called function stands for.
struct Callee {
  enum Kind : uint8_t {
    Direct,
    Dispatch,         // A virtual or interface call of `method`, on a receiver declared as `receiver`.
    Indirect,         // The first argument is a method, to be called with the rest.
    IndirectDispatch, // Likewise, after selection by the receiver.
    Execute,          // The first two arguments name an instruction, which the runtime does on the rest.
  };

  Kind kind;
  Method *method = nullptr;
  Class *receiver = nullptr;
};

class Unit {
public:
  Unit(StringRef name, const DataLayout &targetLayout, bool debugInfo, Vm &vm = Vm::frozen());

  Vm &vm;
  NumberingContext context;
  llvm::Module module;
  PointerType *const referenceType;
  PointerType *const narrowType;
  PointerType *const pointerType;

  /// As on the operand stack: narrow integers are i32.
  llvm::Type *valueType(Type type);
  /// As in the heap.
  llvm::Type *storageType(Type type);
  FunctionType *functionType(std::string_view shape);

  ConstantInt *address(const Class *klass);
  /// For the operand of a marker that the types stage lowers. No later one may see it.
  ConstantInt *markerOperand(const Method &method);
  /// A pointer to the Method.
  Constant *pointerTo(Method &method);
  /// As an i32.
  Constant *address(Method &method);
  Constant *object(const Object *object);
  /// The address in the heap that a value is, or null.
  char *heapAddressOf(const Value *value) const;
  /// Whether a reference, of either width, is known to be null or an object of the snapshot.
  bool isNullOrInSnapshot(Value *reference) const;
  GlobalVariable *heapSymbol() const { return heap; }
  /// What a constant object holds at an address, as a value of the storage type.
  Constant *readSnapshot(const void *address, Type type);

  Function *marker(Marker which);
  Function *entry(Entry which);
  /// A C function that neither throws nor stops for the collector.
  Function *leaf(StringRef name, std::string_view signature);
  /// Machine code that takes any arguments.
  Constant *stub(StringRef name);
  Function *directCallee(Method &method);
  Function *dispatchCallee(Class &receiver, Method &resolved);
  Function *shapedCallee(Callee::Kind kind, std::string_view shape);
  void forEachDirectCallee(function_ref<void(const Method &, const Function &)> visit) const {
    for (auto [method, function] : directCallees)
      visit(*method, *function);
  }

  /// Makes this a unit of just one loop of its one method.
  void restrictToLoop(Method &method, LoopRange range);
  /// The function that is to get the method's code.
  Function *definitionOf(Method &method) { return loopFunction ? loopFunction : directCallee(method); }
  /// Null unless the function is that loop's.
  const LoopRange *loopOf(const Function &function) const {
    return &function == loopFunction ? &loop : nullptr;
  }

  std::optional<Marker> markerOf(const Value *value) const;
  /// The value as a call of this marker, or null.
  CallBase *asMarker(Value *value, Marker which) const {
    return markerOf(value) == which ? cast<CallBase>(value) : nullptr;
  }
  std::optional<Callee> calleeOf(const CallBase &call) const;

  // Each field, and each type of array element, is memory that nothing else overlaps.
  MDNode *aliasTag(Field &field);
  MDNode *elementTag(Type element);
  MDNode *aliasTag(StringRef name, bool inHeap = true);
  /// Overlaps every field and element.
  MDNode *wholeHeapTag();
  Field *fieldOf(const Instruction &access) const;

  // A debug location doubles as a Java position, since LLVM carries it through inlining and code generation.
  // Its column is the bytecode index and its function has the method's number.
  DISubprogram *describe(Method &method);
  DILocation *location(DISubprogram *scope, uint32_t bytecodeIndex);
  static Method *methodAt(const DILocation &location);
  void finishDebugInfo() { debugBuilder.finalize(); }

  /// The class that a field descriptor names, as seen from a class; null if it is not loaded.
  Class *classOfDescriptor(const Class &from, std::string_view descriptor);

private:
  Function *declare(const Twine &name, std::string_view signature);

  GlobalVariable *heap;
  DIBuilder debugBuilder;
  bool hasLines;
  MDNode *aliasRoot;
  MDNode *heapAliasType;
  DenseMap<const Function *, Marker> markers;
  DenseMap<const Function *, Callee> callees;
  DenseMap<const Method *, Function *> directCallees;
  DenseMap<std::pair<const Class *, const Method *>, Function *> dispatchCallees;
  Function *loopFunction = nullptr;
  LoopRange loop{};
  DenseMap<const Field *, MDNode *> fieldTags;
  DenseMap<const MDNode *, Field *> taggedFields;
  DenseMap<std::pair<const void *, const char *>, Class *> descriptorClasses;
};

} // namespace jaot::ir
