#include "jni/NativeCalls.h"

#include "jni/Binding.h"
#include "jni/JniThread.h"
#include "runtime/stack/CompiledCalls.h"
#include "runtime/threads/Exceptions.h"

#include <algorithm>
#include <alloca.h>

namespace jaot {
namespace {

/// The JNIEnv, and the class of a static method.
constexpr size_t mostLeadingArguments = 2;

void replaceObjectsWithLocals(JniThread &jni, std::string_view types, Value *slot) {
  for (char type : types) {
    if (static_cast<Type>(type) == Type::Reference)
      slot->j = static_cast<jlong>(jni::bitsOf(jni.newLocal(slot->l)));
    slot += slotCountOf(static_cast<Type>(type));
  }
}

} // namespace

Value callJniMethod(Method &method, const Value *arguments) noexcept {
  void *code = method.nativeCode.load(std::memory_order_acquire);
  if (!code) [[unlikely]] {
    if (Object *failure = catchJava([&] { code = jni::bindNativeMethod(method); })) {
      Thread::current().pendingException = failure;
      return {};
    }
  }
  JniThread &jni = JniThread::ensure();

  // To the calling convention, a pointer is the same as a reference.
  std::string_view javaShape = method.shape;
  size_t leading = method.isStatic() ? mostLeadingArguments : 1;
  auto *shapeText = static_cast<char *>(alloca(leading + javaShape.size()));
  std::ranges::copy(javaShape, std::fill_n(shapeText, leading, static_cast<char>(Type::Reference)));
  std::string_view shape(shapeText, leading + javaShape.size());
  auto *slots = static_cast<Value *>(alloca((mostLeadingArguments + method.argumentSlots) * sizeof(Value)));
  slots[0].j = reinterpret_cast<jlong>(static_cast<JNIEnv *>(&jni));
  slots[1].l = method.holder->mirror();
  std::copy_n(arguments, method.argumentSlots, slots + leading);
  if (vmOptions().checkJni) [[unlikely]]
    replaceObjectsWithLocals(jni, shape.substr(1, shape.size() - 2), slots + 1);

  Value result;
  whileSafe([&] { result = callMachineCode(code, shape, slots); });

  Type type = method.resultType();
  jobject reference = type == Type::Reference ? reinterpret_cast<jobject>(result.l) : nullptr;
  if (vmOptions().checkJni) [[unlikely]]
    jni::checkReturn(method, reference);
  Object *object = finishJniCall(reference);
  return type == Type::Reference ? Value{.l = object} : jni::fromC(result, type);
}

Object *finishJniCall(void *result) noexcept {
  Thread &thread = Thread::current();
  // What a function returns along with an exception is often garbage.
  Object *object = thread.pendingException ? nullptr : jni::decode(static_cast<jobject>(result));
  thread.jni->locals.finishCall();
  thread.hasJniLocals = false;
  return object;
}

} // namespace jaot
