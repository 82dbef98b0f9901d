#include "runtime/loader/ClassBuilder.h"

#include "runtime/boot/Options.h"
#include "runtime/classfile/Annotations.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/classfile/Opcodes.h"
#include "runtime/loader/FieldLayout.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Slack.h"
#include "runtime/stack/CompiledCalls.h"
#include "runtime/support/Concat.h"

#include <algorithm>

namespace jaot {
namespace {

struct InjectedField {
  std::string_view className;
  std::string_view name;
  std::string_view descriptor;
};

constexpr InjectedField injectedFields[] = {
#define JAOT_INJECTED_FIELD(className, name, descriptor) {className, name, descriptor},
#include "runtime/loader/InjectedFields.def"
};

constexpr uint16_t arrayAccess = Access::Final | Access::Abstract;

bool isBootClass(const Class &klass, std::string_view name) {
  return klass.loader->kind == LoaderKind::Bootstrap && klass.name == name;
}

Class &allocateClass(ClassKind kind, std::string_view name, Module &module, uint32_t vtableSize,
                     bool canUnload) {
  MetadataArena arena = canUnload ? MetadataArena::reclaimable() : MetadataArena();
  auto &klass = *new (arena.allocateHot(sizeof(Class) + vtableSize * sizeof(CodeAddress))) Class();
  klass.arena = arena;
  klass.self = &klass;
  klass.checkOffset = offsetof(Class, self);
  klass.kind = kind;
  klass.canUnload = canUnload;
  klass.name = klass.arena.makeSymbol(name);
  klass.loader = module.loader;
  klass.module = &module;
  return klass;
}

void setSupertypes(Class &klass, const Supertypes &supertypes) {
  klass.super = supertypes.super;
  klass.interfaces = klass.arena.allocateArray<Compact<Class>>(supertypes.interfaces.size());
  std::ranges::copy(supertypes.interfaces, klass.interfaces.begin());
  if (klass.super)
    std::ranges::copy(klass.super->display, klass.display);
  Compact<Class> *slot = std::find(klass.display, std::end(klass.display), nullptr);
  if (klass.kind == ClassKind::Instance && slot != std::end(klass.display)) {
    *slot = &klass;
    klass.checkOffset =
        static_cast<uint32_t>(offsetof(Class, display) + (slot - klass.display) * sizeof(*slot));
  }
}

void setUpField(Field &field, Class &holder, std::string_view name, std::string_view descriptor,
                uint16_t access) {
  field.holder = &holder;
  field.name = holder.arena.makeSymbol(name);
  field.descriptor = holder.arena.makeSymbol(descriptor);
  field.access = access;
  field.type = typeOfDescriptor(descriptor[0]);
}

void buildFields(Class &klass, const ClassFile &file, bool usesVmAnnotations) {
  auto belongs = [&](const InjectedField &injected) { return isBootClass(klass, injected.className); };
  klass.fields =
      klass.arena.allocateArray<Field>(file.fields.size() + std::ranges::count_if(injectedFields, belongs));
  Field *field = klass.fields.begin();
  for (const MemberInfo &info : file.fields) {
    setUpField(*field, klass, info.name, info.descriptor, info.access);
    if (usesVmAnnotations)
      forEachAnnotation(file.pool, info.attributes, [&](std::string_view type) {
        field->isStable |= type == "Ljdk/internal/vm/annotation/Stable;";
      });
    ++field;
  }
  for (const InjectedField &injected : injectedFields)
    if (belongs(injected)) {
      setUpField(*field, klass, injected.name, injected.descriptor, Access::Private);
      field++->isInjected = true;
    }
}

void setShape(Method &method) {
  std::string shape(method.isStatic() ? 0 : 1, static_cast<char>(Type::Reference));
  auto append = [&](std::string_view type) { shape += static_cast<char>(typeOfDescriptor(type[0])); };
  append(forEachParameter(method.descriptor, append));
  method.shape = method.holder->arena.makeSymbol(shape);
  for (char type : method.argumentTypes())
    method.argumentSlots += slotCountOf(Type{type});
}

void applyAnnotation(Method &method, std::string_view type) {
  method.isHidden |= type == "Ljdk/internal/vm/annotation/Hidden;";
  method.isCallerSensitive |= type == "Ljdk/internal/reflect/CallerSensitive;";
  method.isLambdaForm |= type == "Ljava/lang/invoke/LambdaForm$Compiled;";
  method.forceInline |= type == "Ljdk/internal/vm/annotation/ForceInline;";
  method.dontInline |= type == "Ljdk/internal/vm/annotation/DontInline;";
  method.changesCurrentThread |= type == "Ljdk/internal/vm/annotation/ChangesCurrentThread;";
  method.reservedStackAccess |= type == "Ljdk/internal/vm/annotation/ReservedStackAccess;";
}

/// JVMS 2.9.3.
bool isSignaturePolymorphic(const Method &method) {
  return method.isNative() && (method.access & Access::Varargs) &&
         method.descriptor.view().starts_with("([Ljava/lang/Object;)") &&
         (isBootClass(*method.holder, "java/lang/invoke/MethodHandle") ||
          isBootClass(*method.holder, "java/lang/invoke/VarHandle"));
}

bool doesNothing(const Code &code) {
  return code.bytes.size() == 1 && Opcode{code.bytes[0]} == Opcode::Return;
}

void buildMethods(Class &klass, const ClassFile &file, bool usesVmAnnotations) {
  klass.methods = klass.arena.allocateArray<Method>(file.methods.size());
  for (Method &method : klass.methods) {
    const MethodInfo &info = file.methods[&method - klass.methods.begin()];
    method.holder = &klass;
    method.name = klass.arena.makeSymbol(info.name);
    method.descriptor = klass.arena.makeSymbol(info.descriptor);
    method.access = info.access;
    setShape(method);
    if (!vmOptions().isBuildTime)
      method.code = static_cast<CodeAddress>(reinterpret_cast<uintptr_t>(&jaotInterpretDirect));
    method.isSignaturePolymorphic = isSignaturePolymorphic(method);
    method.isHidden = klass.isHidden;
    if (usesVmAnnotations)
      forEachAnnotation(file.pool, info.attributes,
                        [&](std::string_view type) { applyAnnotation(method, type); });

    klass.hasInitializer |= info.name == "<clinit>" && info.descriptor == "()V";
    klass.declaresDefaults |= klass.isInterface() && !method.isStatic() && !method.isAbstract();
    if (info.name == "finalize" && info.descriptor == "()V" && !method.isStatic() && !method.isPrivate())
      klass.hasFinalizer = !klass.isInterface() && !doesNothing(info.code);
  }
}

/// Keeps neighbouring instances, such as the cells of a LongAdder, off each other's cache lines.
void padIfContended(Class &klass, const ClassFile &file) {
  constexpr uint32_t cacheLinePair = 128; // Processors fetch lines in twos.
  forEachAnnotation(file.pool, file.attributes, [&](std::string_view type) {
    if (type == "Ljdk/internal/vm/annotation/Contended;")
      klass.instanceSize += cacheLinePair;
  });
}

ReferenceKind referenceKindOf(const Class &klass) {
  if (isBootClass(klass, "java/lang/ref/SoftReference"))
    return ReferenceKind::Soft;
  if (isBootClass(klass, "java/lang/ref/WeakReference"))
    return ReferenceKind::Weak;
  if (isBootClass(klass, "java/lang/ref/FinalReference"))
    return ReferenceKind::Final;
  if (isBootClass(klass, "java/lang/ref/PhantomReference"))
    return ReferenceKind::Phantom;
  return klass.super ? klass.super->referenceKind : ReferenceKind::None;
}

} // namespace

Class &buildClass(Loader &loader, std::string_view name, std::unique_ptr<LoadedFile> file,
                  const Supertypes &supertypes, const VtablePlan &plan, const ClassDefinition &definition) {
  bool isBuildTime = vmOptions().isBuildTime;
  Module &module = moduleOfClassName(loader, name);
  static constinit SourceGroups groups;
  if (auto start = isBuildTime ? groups.enter(name, definition.isHidden, module.isJdk) : std::nullopt)
    leaveSlackInMetadata(start->classes);
  bool canUnload = loader.canUnload || (definition.isHidden && !definition.isStrong && !isBuildTime);
  Class &klass = allocateClass(file->access & Access::Interface ? ClassKind::Interface : ClassKind::Instance,
                               name, module, plan.size, canUnload);
  setSupertypes(klass, supertypes);
  klass.elementType = Type::Reference;
  klass.access = file->access;
  klass.isHidden = definition.isHidden;
  klass.inStore = definition.inStore;
  klass.isTrusted = definition.isTrusted;
  klass.isRecord = klass.isFinal() && klass.super && isBootClass(*klass.super, "java/lang/Record") &&
                   file->attribute("Record").data();
  klass.isSealed = file->attribute("PermittedSubclasses").data();
  klass.hasFinalizer = klass.super && klass.super->hasFinalizer;
  klass.referenceKind = referenceKindOf(klass);
  if (definition.isHidden)
    klass.nestHost = definition.nestHost ? definition.nestHost : &klass;

  bool usesVmAnnotations = klass.isJdk() || definition.usesVmAnnotations;
  buildFields(klass, *file, usesVmAnnotations);
  buildMethods(klass, *file, usesVmAnnotations);
  layOutFields(klass);
  if (usesVmAnnotations)
    padIfContended(klass, *file);
  buildVtable(klass, plan);
  buildInterfaceTable(klass);

  klass.parsedFile = file.release();
  return klass;
}

Class &buildArrayClass(Class &component, const Supertypes &supertypes, const Class *model) {
  bool isPrimitive = component.isPrimitive();
  std::string name = isPrimitive ? concat('[', static_cast<char>(component.elementType))
                                 : concat('[', descriptorOfClassName(component.name));
  Class &array = allocateClass(isPrimitive ? ClassKind::PrimitiveArray : ClassKind::ObjectArray, name,
                               *component.module, supertypes.super->vtable.size(), component.canUnload);
  setSupertypes(array, supertypes);
  array.component = &component;
  array.elementType = isPrimitive ? component.elementType : Type::Reference;
  array.access = (component.access & Access::Public) | arrayAccess;
  array.state = ClassState::Initialized;
  buildArrayDispatch(array, model);
  return array;
}

Class &buildPrimitiveClass(Type type) {
  Class &klass = allocateClass(ClassKind::Primitive, keywordOf(type), javaBaseModule(), 0, false);
  klass.elementType = type;
  klass.access = Access::Public | arrayAccess;
  klass.state = ClassState::Initialized;
  buildInterfaceTable(klass);
  return klass;
}

} // namespace jaot
