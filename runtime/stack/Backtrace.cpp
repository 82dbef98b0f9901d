// Throwable.backtrace is an int[]: a flag that says whether the top frame was hidden, then the method and the
// bytecode index of each frame. If one of those methods could be unloaded, it is an Object[] instead, of that
// array and the mirrors that keep them.
#include "runtime/stack/Backtrace.h"

#include "runtime/classfile/ClassFile.h"
#include "runtime/heap/Heap.h"
#include "runtime/heap/Strings.h"
#include "runtime/loader/Known.h"
#include "runtime/loader/Loading.h"
#include "runtime/threads/Exceptions.h"

#include <cstring>

namespace jaot {
namespace {

constinit KnownClass objectClass("java/lang/Object");
constinit KnownField<Object *> backtraceField("java/lang/Throwable", "backtrace");
constinit KnownField<jint> depthField("java/lang/Throwable", "depth");

constexpr const char *elementClass = "java/lang/StackTraceElement";
constinit KnownField<Mirror *> elementMirror(elementClass, "declaringClassObject");
constinit KnownField<String *> elementLoaderName(elementClass, "classLoaderName");
constinit KnownField<String *> elementModuleName(elementClass, "moduleName");
constinit KnownField<String *> elementModuleVersion(elementClass, "moduleVersion");
constinit KnownField<String *> elementClassName(elementClass, "declaringClass");
constinit KnownField<String *> elementMethodName(elementClass, "methodName");
constinit KnownField<String *> elementFileName(elementClass, "fileName");
constinit KnownField<jint> elementLine(elementClass, "lineNumber");

constinit KnownField<String *> classNameField("java/lang/Class", "name");
constinit KnownField<Object *> classModuleField("java/lang/Class", "module");
constinit KnownField<String *> loaderNameField("java/lang/ClassLoader", "name");
constinit KnownField<String *> moduleNameField("java/lang/Module", "name");
constinit KnownField<Object *> moduleDescriptorField("java/lang/Module", "descriptor");
constinit KnownField<Object *> versionField("java/lang/module/ModuleDescriptor", "version");
constinit KnownField<String *> versionTextField("java/lang/module/ModuleDescriptor$Version", "version");

constexpr int nativeMethodLine = -2;

struct StoredFrame {
  uint32_t method;
  uint32_t bytecodeIndex;

  JavaFrame unpack() const { return {reinterpret_cast<Method *>(uintptr_t{method}), bytecodeIndex}; }
};

struct StoredTrace {
  uint32_t hidesTopFrame;
  StoredFrame frames[maxTraceDepth];
};

StoredTrace &traceIn(Object &backtrace) {
  bool isWrapped = backtrace.klass->kind == ClassKind::ObjectArray;
  Object *words = isWrapped ? static_cast<ObjectArray &>(backtrace).get(0) : &backtrace;
  return *reinterpret_cast<StoredTrace *>(static_cast<IntArray *>(words)->data());
}

/// Leaves `frame` at the first one past the throwable's fillInStackTrace methods and constructors.
bool skipCreation(FrameCursor &cursor, const Class &thrown, JavaFrame &frame) {
  bool found = cursor.next(frame);
  auto skip = [&](std::string_view name) {
    while (found && thrown.isSubtypeOf(*frame.method->holder) && frame.method->name == name)
      found = cursor.next(frame);
  };
  skip("fillInStackTrace");
  skip("<init>");
  return found;
}

Object *store(const StoredTrace &trace, size_t depth, size_t unloadableCount) {
  size_t size = offsetof(StoredTrace, frames) + depth * sizeof(StoredFrame);
  IntArray *words = allocatePrimitiveArray<jint>(static_cast<jint>(size / sizeof(jint)));
  std::memcpy(words->data(), &trace, size);
  if (unloadableCount == 0)
    return words;

  ObjectArray *wrapper = allocateObjectArray(objectClass.get(), static_cast<jint>(unloadableCount + 1));
  jint used = 0;
  wrapper->set(used++, words);
  for (size_t index = 0; index < depth; ++index)
    if (Class &holder = *trace.frames[index].unpack().method->holder; holder.canUnload)
      wrapper->set(used++, holder.mirror());
  return wrapper;
}

String *nameOf(Class &klass) {
  Mirror &mirror = *klass.mirror();
  if (!classNameField.get(mirror))
    classNameField.set(mirror, intern(klass.externalName()));
  return classNameField.get(mirror);
}

String *versionOf(Object &module) {
  Object *descriptor = moduleDescriptorField.get(module);
  if (!descriptor)
    return nullptr;
  Object *version = versionField.get(*descriptor);
  return version ? versionTextField.get(*version) : nullptr;
}

} // namespace

void fillInStackTrace(Object &throwable) {
  StoredTrace trace;
  size_t depth = 0;
  size_t unloadableCount = 0;
  FrameCursor cursor(__builtin_frame_address(0));
  JavaFrame frame;
  bool found = skipCreation(cursor, *throwable.klass, frame);
  trace.hidesTopFrame = found && frame.method->isHidden;
  for (; found && depth < maxTraceDepth; found = cursor.next(frame)) {
    if (frame.method->isHidden)
      continue;
    trace.frames[depth++] = {static_cast<uint32_t>(reinterpret_cast<uintptr_t>(frame.method)),
                             frame.bytecodeIndex};
    unloadableCount += frame.method->holder->canUnload;
  }

  Object *backtrace = nullptr;
  catchJava([&] { backtrace = store(trace, depth, unloadableCount); });
  backtraceField.set(throwable, backtrace);
  depthField.set(throwable, backtrace ? static_cast<jint>(depth) : 0);
}

std::optional<JavaFrame> topFrameOf(Object &throwable) {
  Object *backtrace = backtraceField.get(throwable);
  if (!backtrace || depthField.get(throwable) == 0 || traceIn(*backtrace).hidesTopFrame)
    return std::nullopt;
  return traceIn(*backtrace).frames[0].unpack();
}

void describeBacktrace(Object &backtrace, ObjectArray &elements) {
  for (jint index = 0; index < elements.length; ++index)
    describeFrame(traceIn(backtrace).frames[index].unpack(), nonNull(elements.get(index)));
}

void describeFrame(const JavaFrame &frame, Object &element) {
  Class &holder = *frame.method->holder;
  elementMirror.set(element, holder.mirror());
  elementClassName.set(element, nameOf(holder));
  elementMethodName.set(element, intern(frame.method->name.view()));
  if (Object *loader = classLoaderOf(*holder.loader))
    elementLoaderName.set(element, loaderNameField.get(*loader));
  if (Object *module = classModuleField.get(*holder.mirror())) {
    elementModuleName.set(element, moduleNameField.get(*module));
    elementModuleVersion.set(element, versionOf(*module));
  }
  if (std::string_view file = holder.file().sourceFile(); !file.empty())
    elementFileName.set(element, intern(file));
  elementLine.set(element, lineNumberOf(frame));
}

int lineNumberOf(const JavaFrame &frame) {
  if (frame.method->isNative())
    return nativeMethodLine;
  const Code *code = frame.method->bytecode();
  return code ? code->lineAt(frame.method->holder->file().pool, frame.bytecodeIndex) : -1;
}

} // namespace jaot
