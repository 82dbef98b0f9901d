// What each entry of Entries.def does.
#include "jni/NativeCalls.h"
#include "runtime/interpreter/Routine.h"
#include "runtime/jit/InstalledCode.h"
#include "runtime/natives/Native.h"
#include "runtime/stack/CompiledCalls.h"
#include "runtime/stack/Convention.h"
#include "runtime/stack/Unwinder.h"
#include "runtime/threads/Monitors.h"

#include <utility>

namespace jaot {
namespace {

/// An entry's result that is to be thrown. Returning it spares the unwinding of C++ frames.
struct Thrown {
  Object *throwable;
};

/// As an entry's last parameter: where it was called from.
struct ReturnAddress {
  uintptr_t address;
};

void onEntryStackLimit() { onStackLimit(); }
void onEntryPoll() { onSafepointPoll(); }
Object *onEntryAllocateInstance(Compact<Class> klass) { return allocateInstance(*klass); }
Object *onEntryRefillForArray(Compact<Class> klass, jint length) { return allocateArray(*klass, length); }
constexpr auto onEntryRefillForInstance = onEntryAllocateInstance;
constexpr auto onEntryNewInstance = onEntryAllocateInstance;
constexpr auto onEntryNewArray = onEntryRefillForArray;

Object *onEntryAllocateMultiArray(Compact<Class> klass, jint count, const jint *lengths) {
  return allocateMultiArray(*klass, {lengths, static_cast<size_t>(count)});
}

void onEntryInitializeClass(Compact<Class> klass) { initializeClass(*klass); }
void onEntryEnterMonitor(Object *object) { enterMonitor(*object); }
void onEntryExitMonitor(Object *object) { exitMonitor(*object); }
void *onEntryBindNative(Compact<Method> method) { return bindJdkNative(*method); }
Value onEntryCallJni(Compact<Method> method, const Value *arguments) {
  return callJniMethod(*method, arguments);
}

Value onEntryExecuteInstruction(Compact<Method> method, uint32_t bytecodeIndex, const Value *operands,
                                ReturnAddress caller) {
  return executeInstruction(*method, bytecodeIndex, operands, caller.address);
}

void onEntryHotMethod(jit::Candidate *method) { jit::onHotMethod(*method); }

Thrown onEntryThrow(Object *throwable) { return {throwable}; }
Thrown onEntryThrowPending() { return {takePendingException()}; }
Thrown onEntryThrowNullPointer() { return {newNullPointerException()}; }
Thrown onEntryThrowDivisionByZero() { return {newDivisionByZeroException()}; }
Thrown onEntryThrowArrayIndex(jint index, jint length) { return {newArrayIndexException(index, length)}; }
Thrown onEntryThrowArrayStore(Object *value) { return {newArrayStoreException(*value->klass)}; }

Thrown onEntryThrowNegativeSize(jint length) {
  return {newThrowable("java/lang/NegativeArraySizeException", concat(length))};
}

Thrown onEntryThrowClassCast(Object *value, Compact<Class> wanted) {
  return {newClassCastException(*value->klass, *wanted)};
}

void onEntryThrowNotImplemented(Object *receiver, Compact<Class> interface) {
  raiseDoesNotImplement(*receiver->klass, *interface);
}

template <class T>
T fromWord(uint64_t word) {
  T value;
  __builtin_memcpy(static_cast<void *>(&value), &word, sizeof(value)); // NOLINT(bugprone-sizeof-expression)
  return value;
}

bool unwindIfPending(Registers &registers) {
  Object *throwable = takePendingException();
  if (throwable)
    unwind(registers, *throwable);
  return throwable != nullptr;
}

template <class Result, class... Parameters>
[[gnu::always_inline]] inline bool handle(Registers &registers, Result (*entry)(Parameters...)) {
  auto call = [&]<size_t... Index>(std::index_sequence<Index...>) {
    return entry(fromWord<Parameters>(
        std::is_same_v<Parameters, ReturnAddress> ? registers.pc : registers.arguments[Index])...);
  };
  constexpr auto indices = std::index_sequence_for<Parameters...>();
  try {
    if constexpr (std::is_void_v<Result>) {
      call(indices);
    } else if constexpr (std::is_same_v<Result, Thrown>) {
      unwind(registers, *call(indices).throwable);
      return true;
    } else {
      registers.rax = __builtin_bit_cast(uint64_t, call(indices));
    }
  } catch (const JavaException &) { // NOLINT(bugprone-empty-catch): it is pending now
  }
  return unwindIfPending(registers);
}

bool interpretCall(Registers &registers, Method &method) {
  auto *slots = static_cast<Value *>(__builtin_alloca(method.argumentSlots * sizeof(Value)));
  forEachArgument(method.argumentTypes(), registers.arguments, registers.floatArguments,
                  reinterpret_cast<uint64_t *>(registers.rsp),
                  [&](Type, unsigned slot, uint64_t word) { slots[slot].j = static_cast<jlong>(word); });
  Value result = interpreter::runsCompiled(method)
                     ? callMachineCode(reinterpret_cast<void *>(uintptr_t{method.code}), method, slots)
                     : interpret(method, slots);
  registers.rax = registers.floatArguments[0] = result.j;
  return unwindIfPending(registers);
}

} // namespace

static_assert(sizeof(Registers) == 192 && offsetof(Registers, rbp) == 168, "Stubs.S has these numbers");
static_assert(offsetof(Thread, lockStackTop) == 56 && offsetof(Thread, lockStackEnd) == 64, "and these");
static_assert(offsetof(Thread, allocationTop) == 16 && offsetof(Thread, allocationEnd) == 24 &&
                  layout::arrayLengthOffset == 8 && layout::arrayDataOffset(Type::Int) == 12,
              "and these");

extern "C" {

#define JAOT_ENTRY(name, signature, keeps)                                                                   \
  bool jaotHandle##name(Registers &registers) noexcept { return handle(registers, onEntry##name); }
#include "runtime/entry/Entries.def"

bool jaotHandleInterpretDirect(Registers &registers) noexcept {
  return interpretCall(registers, *fromWord<Compact<Method>>(registers.r10));
}

bool jaotHandleInterpretSelected(Registers &registers) noexcept {
  Class &receiver = *fromWord<Object *>(registers.arguments[0])->klass;
  Method &resolved = *fromWord<Compact<Method>>(registers.r10);
  Method *selected = nullptr;
  try {
    selected = &selectMethod(receiver, resolved);
  } catch (const JavaException &) { // NOLINT(bugprone-empty-catch): it is pending now
  }
  if (selected && interpreter::runsCompiled(*selected))
    jit::linkDispatchSlot(receiver, resolved, *selected);
  return selected ? interpretCall(registers, *selected) : unwindIfPending(registers);
}

} // extern "C"

} // namespace jaot
