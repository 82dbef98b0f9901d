// LambdaMetafactory: a class that implements the functional interface by calling the implementation method.
#include "runtime/classfile/Descriptors.h"
#include "runtime/invoke/javac/Adaptation.h"
#include "runtime/invoke/javac/Site.h"
#include "runtime/loader/Access.h"
#include "runtime/loader/Known.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Resolution.h"
#include "runtime/support/Concat.h"

#include <algorithm>

namespace jaot {
namespace {

// The flags of altMetafactory.
constexpr uint32_t serializableFlag = 1;
constexpr uint32_t markersFlag = 2;
constexpr uint32_t bridgesFlag = 4;

constexpr std::string_view instanceField = "LAMBDA_INSTANCE$";

constinit KnownClass serializable("java/io/Serializable");

struct Signature {
  Signature(const Class &host, std::string_view descriptor) : descriptor(descriptor) {
    for (std::string_view parameter : parametersOf(descriptor))
      parameters.push_back(&loadClassOfDescriptor(*host.loader, parameter));
    result = &loadClassOfDescriptor(*host.loader, resultOf(descriptor));
  }

  bool isAccessibleFrom(const Class &host) const {
    auto isAccessible = [&](const Class *type) { return type->isPrimitive() || canAccessClass(host, *type); };
    return isAccessible(result) && std::ranges::all_of(parameters, isAccessible);
  }

  std::string_view descriptor;
  std::vector<const Class *> parameters;
  const Class *result;
};

/// The method that the lambda calls.
struct Implementation {
  HandleReference kind;
  const Class &owner; // The class that the reference names.
  const Method &method;
  Signature signature; // With the receiver first, and a constructor's class as its result.

  bool hasReceiver() const { return !method.isStatic() && kind != HandleReference::NewInvokeSpecial; }
};

Opcode opcodeOf(HandleReference kind) {
  if (kind == HandleReference::InvokeVirtual)
    return Opcode::InvokeVirtual;
  if (kind == HandleReference::InvokeInterface)
    return Opcode::InvokeInterface;
  return kind == HandleReference::InvokeStatic ? Opcode::InvokeStatic : Opcode::InvokeSpecial;
}

/// Empty if a call from another class cannot mean what the handle does.
std::optional<Implementation> resolveImplementation(Class &host, MethodHandleRef handle) {
  HandleReference kind{handle.kind};
  if (kind < HandleReference::InvokeVirtual)
    return std::nullopt;
  MemberRef ref = host.file().pool.member(handle.member);
  const Class &owner = resolveClass(host, ref.owner);
  const Method &method = resolveMethod(host, handle.member, opcodeOf(kind));
  bool isForeignProtected = (method.access & Access::Protected) && !inSamePackage(host, *method.holder);
  if (method.isSignaturePolymorphic || isForeignProtected ||
      (kind == HandleReference::InvokeSpecial && !(method.isPrivate() && method.holder == &host)))
    return std::nullopt;

  Implementation implementation{kind, owner, method, Signature(host, ref.descriptor)};
  Signature &signature = implementation.signature;
  if (implementation.hasReceiver())
    signature.parameters.insert(signature.parameters.begin(), &owner);
  else if (kind == HandleReference::NewInvokeSpecial)
    signature.result = &owner;
  return implementation;
}

class Lambda {
public:
  Lambda(const JavacSite &site, Implementation implementation)
      : site(site), implementation(std::move(implementation)), factory(site.host, site.descriptor),
        instantiated(site.host, site.pool.text(site.arguments[2])), writer(site.newClass("Lambda")),
        captured(parametersOf(site.descriptor)) {
    addInterface(*factory.result);
    addMethod(site.pool.text(site.arguments[0]));
  }

  void addInterface(const Class &interface) {
    if (!std::ranges::contains(interfaces, &interface))
      interfaces.push_back(&interface);
  }
  void addMethod(std::string_view descriptor) { methods.emplace_back(site.host, descriptor); }
  void makeSerializable() {
    isSerializable = true;
    if (!implementsSerializable())
      addInterface(serializable.get());
  }

  Method *generate();

private:
  bool implementsSerializable() const {
    return std::ranges::any_of(interfaces,
                               [](const Class *type) { return type->isSubtypeOf(serializable.get()); });
  }
  bool fitsImplementation() const;
  bool fitsMethod(const Signature &method) const;
  bool isValid() const;

  void accessCaptured(CodeWriter &code, Opcode opcode, size_t index) const {
    code.accessField(opcode, writer.name(), concat("arg$", index + 1), captured[index]);
  }
  void loadCaptured(CodeWriter &code, size_t index) const {
    code.load(Type::Reference, 0);
    accessCaptured(code, Opcode::GetField, index);
  }
  std::string constructorDescriptor() const {
    return concat(site.descriptor.substr(0, site.descriptor.size() - resultOf(site.descriptor).size()), 'V');
  }
  void writeConstructor(CodeWriter &code) const;
  void writeInstantiation(CodeWriter &code) const;
  void addFactory();
  void writeForwarding(CodeWriter &code, const Signature &method) const;
  void writeReplacement(CodeWriter &code) const;
  void addSerializationMethods();

  const JavacSite &site;
  Implementation implementation;
  Signature factory;
  Signature instantiated;
  ClassWriter writer;
  std::vector<std::string_view> captured;
  std::vector<const Class *> interfaces;
  std::vector<Signature> methods; // The interface's own, and then the bridges.
  bool isSerializable = false;
};

bool Lambda::fitsImplementation() const {
  const Signature &target = implementation.signature;
  if (target.parameters.size() != captured.size() + instantiated.parameters.size())
    return false;
  for (size_t index = 0; index < target.parameters.size(); ++index) {
    bool isCaptured = index < captured.size();
    const Class &given =
        isCaptured ? *factory.parameters[index] : *instantiated.parameters[index - captured.size()];
    const Class &wanted = *target.parameters[index];
    if (index == 0 && implementation.hasReceiver() ? given.isPrimitive() || !given.isSubtypeOf(wanted)
        : isCaptured                               ? &given != &wanted
                                                   : !adaptsStrictly(given, wanted))
      return false;
  }
  return adaptsAsResult(*target.result, *instantiated.result);
}

bool Lambda::fitsMethod(const Signature &method) const {
  auto specializes = [](const Class *special, const Class *erased) {
    return special == erased ||
           (!special->isPrimitive() && !erased->isPrimitive() && special->isSubtypeOf(*erased));
  };
  return method.isAccessibleFrom(site.host) && specializes(instantiated.result, method.result) &&
         std::ranges::equal(instantiated.parameters, method.parameters, specializes);
}

bool Lambda::isValid() const {
  return std::ranges::all_of(interfaces, &Class::isInterface) && factory.isAccessibleFrom(site.host) &&
         instantiated.isAccessibleFrom(site.host) && implementation.signature.isAccessibleFrom(site.host) &&
         fitsImplementation() &&
         std::ranges::all_of(methods, [&](const Signature &method) { return fitsMethod(method); });
}

void Lambda::writeConstructor(CodeWriter &code) const {
  code.load(Type::Reference, 0);
  code.call(Opcode::InvokeSpecial, "java/lang/Object", "<init>", "()V");
  unsigned local = 1;
  for (size_t index = 0; index < captured.size(); ++index) {
    Type type = typeOfClass(*factory.parameters[index]);
    code.load(Type::Reference, 0);
    code.load(type, local);
    accessCaptured(code, Opcode::PutField, index);
    local += slotCountOf(type);
  }
  code.returnValue(Type::Void);
}

void Lambda::writeInstantiation(CodeWriter &code) const {
  code.withClass(Opcode::New, writer.name());
  code.emit(Opcode::Dup);
  unsigned local = 0;
  for (const Class *parameter : factory.parameters) {
    code.load(typeOfClass(*parameter), local);
    local += slotCountOf(typeOfClass(*parameter));
  }
  code.call(Opcode::InvokeSpecial, writer.name(), "<init>", constructorDescriptor());
}

void Lambda::addFactory() {
  std::string_view type = resultOf(site.descriptor);
  if (captured.empty()) {
    writer.addField(Access::Private | Access::Static | Access::Final | Access::Synthetic, instanceField,
                    type);
    writer.addMethod(Access::Static, "<clinit>", "()V", [&](CodeWriter &code) {
      writeInstantiation(code);
      code.accessField(Opcode::PutStatic, writer.name(), instanceField, type);
      code.returnValue(Type::Void);
    });
  }
  JavacSite::addTarget(writer, site.descriptor, [&](CodeWriter &code) {
    if (captured.empty())
      code.accessField(Opcode::GetStatic, writer.name(), instanceField, type);
    else
      writeInstantiation(code);
    code.returnValue(Type::Reference);
  });
}

void Lambda::writeForwarding(CodeWriter &code, const Signature &method) const {
  const Class &owner = implementation.owner;
  if (implementation.kind == HandleReference::NewInvokeSpecial) {
    code.withClass(Opcode::New, owner.name);
    code.emit(Opcode::Dup);
  }
  for (size_t index = 0; index < captured.size(); ++index)
    loadCaptured(code, index);
  unsigned local = 1;
  for (size_t index = 0; index < method.parameters.size(); ++index) {
    const Class &erased = *method.parameters[index];
    const Class &special = *instantiated.parameters[index];
    code.load(typeOfClass(erased), local);
    local += slotCountOf(typeOfClass(erased));
    writeCast(code, erased, special);
    writeAdaptation(code, special, *implementation.signature.parameters[captured.size() + index]);
  }
  Opcode opcode = opcodeOf(implementation.kind);
  if (implementation.hasReceiver())
    opcode = owner.isInterface() ? Opcode::InvokeInterface : Opcode::InvokeVirtual;
  code.call(opcode, owner.name, implementation.method.name, implementation.method.descriptor,
            owner.isInterface());
  writeAdaptation(code, *implementation.signature.result, *method.result);
  code.returnValue(typeOfClass(*method.result));
}

void Lambda::writeReplacement(CodeWriter &code) const {
  constexpr std::string_view serializedLambda = "java/lang/invoke/SerializedLambda";
  // The implementation is described as Lookup.revealDirect would, since $deserializeLambda$ expects that.
  const Method &method = implementation.method;
  bool isInheritedByClass = method.holder->isInterface() && !implementation.owner.isInterface();
  const Class &holder = isInheritedByClass ? implementation.owner : *method.holder;
  HandleReference kind = implementation.kind;
  if (kind == HandleReference::InvokeInterface && !holder.isInterface())
    kind = HandleReference::InvokeVirtual;

  code.withClass(Opcode::New, serializedLambda);
  code.emit(Opcode::Dup);
  code.pushClass(site.host.name);
  for (std::string_view text : {factory.result->name.view(), site.name, methods.front().descriptor})
    code.pushString(text);
  code.pushInt(static_cast<jint>(kind));
  for (std::string_view text :
       {holder.name.view(), method.name.view(), method.descriptor.view(), instantiated.descriptor})
    code.pushString(text);
  code.pushInt(static_cast<jint>(captured.size()));
  code.withClass(Opcode::ANewArray, "java/lang/Object");
  for (size_t index = 0; index < captured.size(); ++index) {
    code.emit(Opcode::Dup);
    code.pushInt(static_cast<jint>(index));
    loadCaptured(code, index);
    writeBoxing(code, typeOfClass(*factory.parameters[index]));
    code.emit(Opcode::AAStore);
  }
  constexpr std::string_view string = "Ljava/lang/String;";
  code.call(Opcode::InvokeSpecial, serializedLambda, "<init>",
            concat("(Ljava/lang/Class;", string, string, string, 'I', string, string, string, string,
                   "[Ljava/lang/Object;)V"));
  code.returnValue(Type::Reference);
}

void Lambda::addSerializationMethods() {
  constexpr uint16_t access = Access::Private | Access::Final;
  auto refuse = [](CodeWriter &code) {
    constexpr std::string_view exception = "java/io/NotSerializableException";
    code.withClass(Opcode::New, exception);
    code.emit(Opcode::Dup);
    code.pushString("Non-serializable lambda");
    code.call(Opcode::InvokeSpecial, exception, "<init>", "(Ljava/lang/String;)V");
    code.emit(Opcode::AThrow);
  };
  if (isSerializable) {
    writer.addMethod(access, "writeReplace", "()Ljava/lang/Object;",
                     [&](CodeWriter &code) { writeReplacement(code); });
  } else if (implementsSerializable()) {
    writer.addMethod(access, "writeObject", "(Ljava/io/ObjectOutputStream;)V", refuse);
    writer.addMethod(access, "readObject", "(Ljava/io/ObjectInputStream;)V", refuse);
  }
}

Method *Lambda::generate() {
  if (!isValid())
    return nullptr;
  for (const Class *interface : interfaces)
    writer.addInterface(interface->name);
  for (size_t index = 0; index < captured.size(); ++index)
    writer.addField(Access::Private | Access::Final, concat("arg$", index + 1), captured[index]);
  writer.addMethod(Access::Private, "<init>", constructorDescriptor(),
                   [&](CodeWriter &code) { writeConstructor(code); });
  for (const Signature &method : methods)
    writer.addMethod(&method == &methods.front() ? Access::Public : Access::Public | Access::Bridge,
                     site.name, method.descriptor, [&](CodeWriter &code) { writeForwarding(code, method); });
  addSerializationMethods();
  addFactory();
  return site.define(writer);
}

/// Takes the three arguments that both metafactories begin with. No other class can name a hidden host.
std::optional<Lambda> beginLambda(const JavacSite &site) {
  uint16_t handle = site.argument(1, ConstantTag::MethodHandle);
  if (site.host.isHidden || !site.argument(0, ConstantTag::MethodType) || !handle ||
      !site.argument(2, ConstantTag::MethodType))
    return std::nullopt;
  std::optional<Implementation> implementation =
      resolveImplementation(site.host, site.pool.methodHandle(handle));
  if (!implementation)
    return std::nullopt;
  return Lambda(site, std::move(*implementation));
}

} // namespace

Method *linkLambda(const JavacSite &site) {
  std::optional<Lambda> lambda = beginLambda(site);
  return lambda && site.arguments.size() == 3 ? lambda->generate() : nullptr;
}

Method *linkLambdaWithFlags(const JavacSite &site) {
  std::optional<Lambda> lambda = beginLambda(site);
  size_t position = 3;
  uint16_t flagsIndex = site.argument(position++, ConstantTag::Integer);
  if (!lambda || !flagsIndex)
    return nullptr;
  uint32_t flags = site.pool.bits32(flagsIndex);

  // If the flag is set, a count follows, and then that many constants.
  auto takeList = [&](uint32_t flag, ConstantTag tag, FunctionRef<void(uint16_t)> take) {
    if (!(flags & flag))
      return true;
    uint16_t count = site.argument(position++, ConstantTag::Integer);
    for (uint32_t taken = 0; count && taken < site.pool.bits32(count); ++taken) {
      uint16_t item = site.argument(position++, tag);
      if (!item)
        return false;
      take(item);
    }
    return count != 0;
  };
  if (!takeList(markersFlag, ConstantTag::Class,
                [&](uint16_t marker) { lambda->addInterface(resolveClass(site.host, marker)); }) ||
      !takeList(bridgesFlag, ConstantTag::MethodType,
                [&](uint16_t bridge) { lambda->addMethod(site.pool.text(bridge)); }) ||
      position != site.arguments.size())
    return nullptr;
  if (flags & serializableFlag)
    lambda->makeSerializable();
  return lambda->generate();
}

} // namespace jaot
