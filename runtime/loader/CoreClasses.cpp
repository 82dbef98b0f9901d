// The classes that have no class file, primitives and arrays, and the first few that do.
#include "runtime/loader/CoreClasses.h"

#include "runtime/classfile/Names.h"
#include "runtime/heap/StackRoot.h"
#include "runtime/loader/ClassBuilder.h"
#include "runtime/loader/Known.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Mirrors.h"
#include "runtime/threads/Exceptions.h"

namespace jaot {
namespace {

constexpr Type primitiveTypes[] = {Type::Boolean, Type::Byte,  Type::Char,   Type::Short, Type::Int,
                                   Type::Long,    Type::Float, Type::Double, Type::Void};

struct State {
  Compact<Class> primitives['Z' - 'A' + 1]; // By the letter of their descriptor.
};

constinit bool mirrorsAreDeferred = false;

constinit KnownClass objectClass("java/lang/Object");
constinit KnownClass cloneableClass("java/lang/Cloneable");
constinit KnownClass serializableClass("java/io/Serializable");

Compact<Class> &slotOf(Type type) {
  return persistentState<State>(Subsystem::CoreClasses).primitives[static_cast<char>(type) - 'A'];
}

[[gnu::noinline]] Class &createArrayClass(Class &component) {
  if (component.name.view().find_first_not_of('[') >= maxArrayDimensions)
    raise("java/lang/IllegalArgumentException");
  StackRoot root(component.canUnload ? component.mirror() : nullptr);
  Class &array =
      buildArrayClass(component, {&objectClass.get(), {&cloneableClass.get(), &serializableClass.get()}},
                      objectClass.get().arrayClass);
  if (Object *thrown = catchJava([&] {
        if (canCreateMirrors())
          createMirror(array);
      })) {
    destroyClass(array);
    raise(*thrown);
  }
  Compact<Class> rival;
  if (!std::atomic_ref(component.arrayClass).compare_exchange_strong(rival, &array)) {
    destroyClass(array);
    return *rival;
  }
  registerClass(array);
  return array;
}

} // namespace

bool canCreateMirrors() { return !mirrorsAreDeferred; }

void loadCoreClasses() {
  mirrorsAreDeferred = true;
  createBootLoader();
  createJavaBaseModule();
  arrayClassOf(objectClass.get());
  for (Type type : primitiveTypes) {
    Class &primitive = buildPrimitiveClass(type);
    slotOf(type) = &primitive;
    registerClass(primitive);
    if (type != Type::Void)
      arrayClassOf(primitive);
  }
  for (const char *name :
       {"java/lang/Class", "java/lang/String", "java/lang/ClassLoader", "java/lang/Module"})
    KnownClass(name).get();

  mirrorsAreDeferred = false;
  forEachClass([](Class &klass) {
    if (!klass.mirrorHandle)
      createMirror(klass);
  });
}

void shareSnapshotSymbols() {
  forEachClass([](Class &klass) {
    for (const Field &field : klass.fields)
      for (Symbol symbol : {field.name, field.descriptor})
        shareSymbol(symbol);
    for (const Method &method : klass.methods)
      for (Symbol symbol : {method.name, method.descriptor, method.shape})
        shareSymbol(symbol);
  });
}

Class &primitiveClass(Type type) { return *slotOf(type); }

Class &arrayClassOf(Class &component) {
  Class *known = std::atomic_ref(component.arrayClass).load(std::memory_order_acquire);
  return known ? *known : createArrayClass(component);
}

} // namespace jaot
