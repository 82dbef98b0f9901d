#include "compiler/backend/Fingerprints.h"

#include "compiler/analysis/Constants.h"
#include "compiler/analysis/MethodTraits.h"
#include "compiler/analysis/Prebuilt.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/classfile/StackEffects.h"
#include "runtime/heap/Shape.h"
#include "runtime/heap/SnapshotHeap.h"
#include "runtime/heap/Strings.h"
#include "runtime/invoke/Sites.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Resolution.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/xxhash.h>

namespace jaot {
namespace {

using Hash = Fingerprints::Hash;

/// Code has the addresses of classes and objects, so those are hashed as they are.
class Hasher {
public:
  template <class... Values>
  Hasher &add(const Values &...values) {
    (addOne(values), ...);
    return *this;
  }
  void addBetween(const void *start, const void *end) {
    bytes.append(static_cast<const char *>(start), static_cast<const char *>(end));
  }
  Hash finish() const { return llvm::xxh3_64bits(bytes.str()); }

private:
  template <class Value>
  void addOne(const Value &value) {
    if constexpr (std::is_convertible_v<Value, std::string_view>) {
      std::string_view text = value;
      add(text.size());
      bytes += text;
    } else {
      static_assert(std::is_scalar_v<Value>);
      addBetween(static_cast<const void *>(&value), static_cast<const void *>(&value + 1));
    }
  }

  llvm::SmallString<256> bytes;
};

void addDeclaration(Hasher &hasher, const Field &field) {
  hasher.add(field.name, field.descriptor).addBetween(&field.offset, &field + 1);
}

void addDeclaration(Hasher &hasher, const Method &method) {
  hasher.add(method.name, method.descriptor).addBetween(&method.dispatchIndex, &method.nativeCode);
}

template <class Compute>
Hash remembered(std::atomic<Hash> &slot, Compute compute) {
  if (!slot.load(std::memory_order_relaxed))
    slot.store(compute(), std::memory_order_relaxed);
  return slot.load(std::memory_order_relaxed);
}

} // namespace

MethodId idOf(const Method *method) {
  // Without the top bit, which DenseMap's own keys have.
  return method ? Hasher().add(method->holder.get(), method->name, method->descriptor).finish() >> 1 : 0;
}

std::vector<MethodId> idsOf(llvm::ArrayRef<Method *> methods) {
  std::vector<MethodId> ids;
  llvm::transform(methods, std::back_inserter(ids), idOf);
  return ids;
}

Fingerprints::Fingerprints(const Program &program, const Hierarchy &hierarchy, const CompileOptions &options)
    : profile(program.profile), hierarchy(hierarchy) {
  Hasher hasher;
  hasher.add(options.level, options.insertsCounters, program.kind, program.isLarge(),
             program.isLinkedByMethod(), program.isSealed, program.growth.describe(), profile.threshold());
  forEachClass([&](const Class &klass) {
    describeClass(klass);
    for (Method &method : klass.methods) {
      methodNumbers.try_emplace(&method, methodNumbers.size());
      methodsById[idOf(&method)] = &method;
    }
    if (!klass.inStore || !isPrebuilt(klass))
      return;
    hasher.add(&klass, klass.state.load(), klass.mirror());
    for (const Field &field : klass.fields)
      addDeclaration(hasher, field);
    for (const Method &method : klass.methods)
      addDeclaration(hasher, method);
  });
  world = hasher.finish();
  methods = std::vector<MethodHashes>(methodNumbers.size());
  gc::forEachSnapshotObject([&](const Object &object) { objects.insert(&object); });
}

/// What an instance is like. The other members count where an instruction names them, or a call selects them.
Hash Fingerprints::describeClass(const Class &klass) {
  if (Hash known = ofClass(&klass))
    return known;
  Hasher hasher;
  hasher.addBetween(&klass, &klass.interfaceMultiplier);
  hasher.addBetween(&klass.instanceSize, &klass.referenceRuns);
  hasher.add(klass.name, klass.loader.get(), klass.module.get());
  for (const Class *other : {klass.super.get(), klass.component.get()})
    hasher.add(other ? describeClass(*other) : 0);
  for (const Class *interface : klass.interfaces)
    hasher.add(describeClass(*interface));
  for (const Field &field : klass.fields)
    if (!field.isStatic())
      addDeclaration(hasher, field);
  return classes[&klass] = hasher.finish();
}

Hash Fingerprints::ofDescriptor(const Class &from, std::string_view descriptor) const {
  bool isReference = typeOfDescriptor(descriptor.front()) == Type::Reference;
  return isReference ? ofClass(peekClass(*from.loader, classNameOf(descriptor))) : 0;
}

Hash Fingerprints::ofField(const Field *field) const {
  if (!field)
    return 0;
  Hasher hasher;
  addDeclaration(hasher, *field);
  hasher.add(ofClass(field->holder), ofDescriptor(*field->holder, field->descriptor),
             ofClass(hierarchy.likelyValueOf(*field)));
  if (field->isStatic())
    hasher.add(field->staticBase());
  return hasher.finish();
}

Hash Fingerprints::ofSignature(const Method *method) const {
  auto number = methodNumbers.find(method);
  if (number == methodNumbers.end())
    return 0;
  return remembered(methods[number->second].signature, [&] {
    Hasher hasher;
    addDeclaration(hasher, *method);
    auto addType = [&](std::string_view type) { hasher.add(ofDescriptor(*method->holder, type)); };
    addType(forEachParameter(method->descriptor, addType));
    return hasher.add(ofClass(method->holder)).finish();
  });
}

Hash Fingerprints::ofCollecting(const Method *callee) const {
  auto number = methodNumbers.find(callee);
  if (number == methodNumbers.end())
    return 0;
  return remembered(methods[number->second].collecting, [&] { return Hash{callsGc(*callee) ? 2U : 1U}; });
}

Hash Fingerprints::ofConstant(Class &holder, uint16_t index) const {
  const ConstantPool &pool = holder.file().pool;
  Hasher hasher;
  hasher.add(pool.tag(index));
  switch (pool.tag(index)) {
  case ConstantTag::Integer:
  case ConstantTag::Float: return hasher.add(pool.bits32(index)).finish();
  case ConstantTag::Long:
  case ConstantTag::Double: return hasher.add(pool.bits64(index)).finish();
  case ConstantTag::String: // Its address counts only where it is used, and then it is an ingredient itself.
    return hasher.add(pool.text(index), findSnapshotString(pool.text(index)) != nullptr).finish();
  case ConstantTag::Class: return hasher.add(ofClass(peekResolvedClass(holder, index))).finish();
  case ConstantTag::Dynamic: hasher.add(pool.member(index).descriptor); break;
  default: break;
  }
  std::optional<Object *> linked = peekLinkedConstant(holder, index);
  return hasher.add(linked.has_value(), ofObject(linked.value_or(nullptr))).finish();
}

Hash Fingerprints::ofOperand(Method &method, const Instruction &instruction) const {
  Class &holder = *method.holder;
  Opcode opcode = instruction.opcode;
  if (opcode == Opcode::ANewArray) {
    Class *component = peekResolvedClass(holder, instruction.index);
    return component ? ofClass(component->arrayClass) : 0;
  }
  if (!isBetween(opcode, Opcode::GetStatic, Opcode::InvokeDynamic))
    return ofConstant(holder, instruction.index);

  MemberRef member = holder.file().pool.member(instruction.index);
  Hasher hasher;
  hasher.add(member.name, member.descriptor);
  if (opcode <= Opcode::PutField)
    return hasher.add(ofField(peekResolvedField(method, instruction.index, opcode))).finish();
  Method *callee = nullptr;
  if (opcode != Opcode::InvokeDynamic) {
    callee = peekResolvedMethod(holder, instruction.index, opcode);
    hasher.add(ofSignature(callee), ofClass(peekResolvedClass(holder, member.owner)), ofCollecting(callee));
  }
  if (!callee || callee->isSignaturePolymorphic)
    if (std::optional<LinkedCall> linked = peekLinkedCall(method, instruction.offset))
      hasher.add(ofSignature(linked->target), linked->appendix);
  return hasher.finish();
}

Hash Fingerprints::ofCounts(const Method &method) const {
  const MethodProfile *counts = profile.of(method);
  if (!counts)
    return 0;
  Hasher hasher;
  hasher.add(counts->calls, counts->work, counts->isOwn, counts->edges.size());
  for (auto [edge, count] : counts->edges)
    hasher.add(edge.first, edge.second, count);
  for (const auto &[index, receivers] : counts->receivers) {
    hasher.add(index, receivers.total, receivers.classes.size());
    for (auto [klass, count] : receivers.classes)
      hasher.add(ofClass(klass), count);
  }
  return hasher.finish();
}

/// Without the indices of constants, which an edit anywhere in the class renumbers.
Hash Fingerprints::ofMethod(Method *method) const {
  auto number = methodNumbers.find(method);
  if (number == methodNumbers.end())
    return 0;
  return remembered(methods[number->second].whole, [&] {
    Hasher hasher;
    hasher.add(ofSignature(method), ofCounts(*method));
    const Code *code = method->bytecode();
    if (!code)
      return hasher.finish();
    hasher.add(code->maxLocals, code->handlers.size());
    for (const ExceptionHandler &handler : code->handlers)
      hasher.add(handler.start, handler.end, handler.handler, handler.catchType,
                 handler.catchType ? ofConstant(*method->holder, handler.catchType) : 0);
    forEachInstruction(*method, [&](const Instruction &instruction) {
      using enum OperandKind;
      if (llvm::is_contained({Pool8, Pool16, Pool16Wide, MultiArray}, infoOf(instruction.opcode).operand))
        hasher.add(instruction.opcode, instruction.next, instruction.value, ofOperand(*method, instruction));
      else
        hasher.addBetween(code->bytes.data() + instruction.offset, code->bytes.data() + instruction.next);
    });
    return hasher.finish();
  });
}

/// An object that is read out of this one becomes an ingredient itself.
Hash Fingerprints::ofObject(const Object *object) const {
  if (!objects.contains(object))
    return 0;
  Hasher hasher;
  hasher.add(object, ofClass(object->klass));
  const auto *start = reinterpret_cast<const char *>(object);
  if (object->klass->isArray())
    hasher.addBetween(start + layout::headerSize, start + gc::objectSize(*object));
  if (object->klass->name == "java/lang/String") {
    std::string text = toModifiedUtf8(*static_cast<String *>(const_cast<Object *>(object)));
    hasher.add(text, findSnapshotString(text) == object);
  }
  for (const Field *field : instanceFieldsOf(*object->klass)) {
    const char *value = start + field->offset;
    if (field->type == Type::Int) // Mirrors, method handles and reflection keep addresses so.
      hasher.add(ofWord(value));
    else if (isConstantField(*field, *const_cast<Object *>(object)))
      hasher.add(field->offset).addBetween(value, value + (1U << sizeShiftOf(field->type)));
  }
  return hasher.finish();
}

/// With the class or method whose address it may be.
Hash Fingerprints::ofWord(const void *word) const {
  const void *address = *static_cast<const Compact<const void> *>(word);
  return Hasher()
      .add(address, ofClass(static_cast<const Class *>(address)),
           ofSignature(static_cast<const Method *>(address)))
      .finish();
}

Hash Fingerprints::ofAnswer(const Ingredients::Question &question) const {
  Class *bound = question.bound;
  Method *resolved = methodWith(question.resolved);
  if (!ofClass(bound) || (question.resolved && !resolved))
    return 0;
  Hasher hasher;
  hasher.add(ofClass(bound), ofSignature(resolved));
  if (!resolved)
    return hasher.add(hierarchy.countSubtypes(*bound)).finish();
  for (const LikelyTarget &target :
       hierarchy.likelyTargets(question.source, *bound, *resolved, question.limit)) {
    bool isCrowded = target.receivers.size() > LikelyTarget::mostReceiversCompared;
    hasher.add(ofSignature(target.method),
               isCrowded && !hierarchy.knowsAllSubtypes(*bound) ? 0 : target.receivers.size());
    for (const Class *receiver : target.receivers)
      if (!isCrowded)
        hasher.add(ofClass(receiver));
  }
  return hasher.finish();
}

Hash Fingerprints::ofSelection(const Ingredients::Question &selection) const {
  Class *receiver = selection.bound;
  Method *resolved = methodWith(selection.resolved);
  if (!ofClass(receiver) || !resolved)
    return 0;
  Hasher hasher;
  hasher.add(ofClass(receiver), ofSignature(resolved), ofSignature(trySelectMethod(*receiver, *resolved)));
  if (resolved->holder->isInterface())
    hasher.add(ofSignature(lookUpMethod(*receiver, resolved->name, resolved->descriptor)));
  return hasher.finish();
}

Hash Fingerprints::of(const Ingredients &ingredients) const {
  Hasher hasher;
  for (MethodId method : ingredients.methods)
    hasher.add(ofMethod(methodWith(method)));
  for (const Object *object : ingredients.objects)
    hasher.add(ofObject(object));
  for (const uint32_t *word : ingredients.words)
    hasher.add(ofWord(word));
  for (const Ingredients::Question &question : ingredients.questions)
    hasher.add(ofAnswer(question));
  for (const Ingredients::Question &selection : ingredients.selections)
    hasher.add(ofSelection(selection));
  return hasher.finish();
}

} // namespace jaot
