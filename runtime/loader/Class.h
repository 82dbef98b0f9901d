// A loaded class and its members: what dispatch, layout and linking need, and no more.
//
// The constant pool, bytecode and attributes stay in the class file, which file() unpacks on first use.
// Compiled code needs none of it, so the snapshot holds none of it.
#pragma once

#include "runtime/classfile/AccessFlags.h"
#include "runtime/heap/Handle.h"
#include "runtime/loader/Metadata.h"

#include <string>

namespace jaot {

struct ClassFile;
struct Code;
struct InterpreterCache;
struct Loader;
struct Module;
struct NativeMethod;

/// The address of machine code. It is filled in by the linker, and means nothing at build time.
using CodeAddress = uint32_t;

struct Field {
  Compact<Class> holder;
  Symbol name;
  Symbol descriptor;
  /// From the start of the instance; for a static field, from the start of staticBase().
  uint32_t offset;
  uint16_t access;
  Type type;
  bool isStable : 1;   // @Stable, in a JDK class.
  bool isLate : 1;     // Set again when an executable starts, so never folded.
  bool isInjected : 1; // The VM's own; not in the class file, and hidden from reflection.

  bool isStatic() const { return access & Access::Static; }
  bool isFinal() const { return access & Access::Final; }
  bool isVolatile() const { return access & Access::Volatile; }
  /// The array, hung from the holder's mirror, that has this static field: an Object[] or a long[].
  Object *staticBase() const;
};

struct Method {
  Compact<Class> holder;
  Symbol name;
  Symbol descriptor;
  /// The Type characters of the receiver, if any, and each parameter, and last that of the result.
  Symbol shape;
  CodeAddress code; // Compiled code, or jaotInterpretDirect.
  /// A class's virtual method: its vtable index. An interface's: its index in the interface's method table.
  /// Otherwise (static, private, <init>) noDispatchIndex. The holder decides which table a call uses, not the
  /// opcode: an invokevirtual that resolves to an interface's method goes through the interface table.
  uint32_t dispatchIndex;
  uint16_t access;
  uint16_t argumentSlots;

  bool isCompiled : 1; // The executable has code for it. At build time all is interpreted regardless.
  bool isSignaturePolymorphic : 1;
  // From the JDK's annotations, honoured in its own classes only. Each method of a hidden class is hidden.
  bool isHidden : 1;
  bool isCallerSensitive : 1;
  bool isLambdaForm : 1;
  bool forceInline : 1;
  bool dontInline : 1;
  bool changesCurrentThread : 1;
  bool reservedStackAccess : 1;

  /// For a native method: a NativeMethod's entry in a JDK class, else a JNI function. Null until it is bound,
  /// and in the snapshot. For any other method: the interpreter's Routine, which interpreterCache owns.
  std::atomic<void *> nativeCode;

  static constexpr uint32_t noDispatchIndex = UINT32_MAX;

  bool isStatic() const { return access & Access::Static; }
  bool isPrivate() const { return access & Access::Private; }
  bool isFinal() const { return access & Access::Final; }
  bool isNative() const { return access & Access::Native; }
  bool isAbstract() const { return access & Access::Abstract; }
  bool isSynchronized() const { return access & Access::Synchronized; }
  Type resultType() const { return static_cast<Type>(shape.view().back()); }
  std::string_view argumentTypes() const { return shape.view().substr(0, shape.view().size() - 1); }

  /// Its index among the holder's methods, and among those of the class file.
  uint32_t index() const;
  /// Null if it is abstract or native.
  const Code *bytecode() const;
  /// As HotSpot's messages have it: "int java.lang.String.indexOf(int, int)".
  std::string externalName() const;
};

enum class ClassKind : uint8_t { Instance, Interface, ObjectArray, PrimitiveArray, Primitive };
enum class ClassState : uint8_t { Loaded, Linked, Initializing, Failed, Initialized };
enum class ReferenceKind : uint8_t { None, Soft, Weak, Final, Phantom };

struct InterfaceEntry {
  Compact<Class> interface;
  /// By Method::dispatchIndex. Null in a class that can have no instance.
  Compact<CodeAddress> code;

  /// The selected methods lie just before their code slots, backwards. Null where selection fails.
  Compact<Method> &method(uint32_t dispatchIndex) const {
    return *(reinterpret_cast<Compact<Method> *>(code.get()) - 1 - dispatchIndex);
  }
};

/// A run of adjacent reference fields.
struct ReferenceRun {
  uint32_t offset;
  uint32_t count;
};

/// The vtable's code slots follow this struct.
struct Class {
  static constexpr unsigned displaySize = 8;

  Compact<Class> self;
  /// The superclass at each depth, Object first and this class last; null beyond. Arrays and interfaces have
  /// only Object.
  Compact<Class> display[displaySize];
  /// S is a subtype of this class if the word at this offset in S is this class. It names a display slot,
  /// where the converse holds too, or else `self`.
  uint32_t checkOffset;

  /// A perfect hash of all superinterfaces, direct or not; see interfaceEntry.
  uint32_t interfaceMultiplier;
  uint32_t interfaceShift;
  Compact<InterfaceEntry> interfaceTable;

  Compact<Class> component; // Of an array.
  Handle mirrorHandle;
  uint32_t instanceSize; // In bytes, header included, aligned.

  std::atomic<ClassState> state;
  ClassKind kind;
  Type elementType; // Of an array's components; for a primitive class, the type itself.
  ReferenceKind referenceKind;
  uint16_t access; // As in the class file's header.
  bool isHidden : 1;
  bool isRecord : 1;
  bool isSealed : 1;
  bool hasFinalizer : 1;
  bool canUnload : 1; // Then a live instance must keep the mirror alive.
  bool inStore : 1;
  bool isTrusted : 1;        // See ClassDefinition.
  bool hasInitializer : 1;   // Declares <clinit>.
  bool declaresDefaults : 1; // An interface that is initialized with the classes that implement it.

  /// Every reference field of an instance, inherited ones and Reference.referent too.
  CompactSpan<ReferenceRun> referenceRuns;

  /// In internal form: "java/lang/String", "[I", "int". A hidden class's ends in "+" and a suffix that is
  /// unique, and the same from build to build.
  Symbol name;
  Compact<Class> super;                   // Object for an interface or array.
  CompactSpan<Compact<Class>> interfaces; // The direct ones.
  CompactSpan<Field> fields;              // In class-file order, then the injected ones.
  CompactSpan<Method> methods;            // In class-file order.
  CompactSpan<Compact<Method>> vtable;    // Null where selection (JVMS 5.4.6) fails.
  Compact<Loader> loader;
  Compact<Module> module;
  Compact<Class> arrayClass;      // Null until someone needs it.
  Compact<Class> nestHost;        // Null until someone needs it; see nestHostOf.
  Compact<Class> next;            // In the order of definition.
  CompactSpan<uint8_t> keptBytes; // The class file, if it has to outlive the process and the store lacks it.
  MetadataArena arena;

  std::atomic<ClassFile *> parsedFile;              // Null in the snapshot.
  std::atomic<InterpreterCache *> interpreterCache; // Null in the snapshot.

  bool isInterface() const { return kind == ClassKind::Interface; }
  bool isArray() const { return kind == ClassKind::ObjectArray || kind == ClassKind::PrimitiveArray; }
  bool isPrimitive() const { return kind == ClassKind::Primitive; }
  bool isFinal() const { return access & Access::Final; }
  bool isAbstract() const { return access & Access::Abstract; }
  bool isInitialized() const { return state.load(std::memory_order_acquire) == ClassState::Initialized; }
  /// An array's innermost component; any other class itself.
  const Class &elementClass() const;
  /// Defined by the bootstrap or the platform loader.
  bool isJdk() const;

  Mirror *mirror() const { return static_cast<Mirror *>(mirrorHandle.get()); }
  CodeAddress *vtableCode() { return reinterpret_cast<CodeAddress *>(this + 1); }

  /// The only entry that can name this interface.
  const InterfaceEntry &interfaceEntry(const Class &interface) const {
    auto key = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(&interface));
    return interfaceTable.get()[key * interfaceMultiplier >> interfaceShift];
  }

  bool isSubtypeOf(const Class &other) const {
    auto *slot =
        reinterpret_cast<const Compact<Class> *>(reinterpret_cast<const char *>(this) + other.checkOffset);
    return *slot == &other || (other.checkOffset == offsetof(Class, self) && isSecondarySubtypeOf(other));
  }
  /// The cases that the display does not settle: interfaces, arrays and very deep classes.
  bool isSecondarySubtypeOf(const Class &other) const;

  /// Declared members only. An empty descriptor matches any.
  Field *findField(std::string_view fieldName, std::string_view descriptor = {}) const;
  Method *findMethod(std::string_view methodName, std::string_view descriptor = {}) const;

  /// Not for arrays and primitives. Never a safepoint; any thread may call it, attached or not.
  const ClassFile &file() const;
  /// As Class.getName has it.
  std::string externalName() const;
};

} // namespace jaot
