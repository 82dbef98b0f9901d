#include "compiler/backend/Fingerprints.h"

#include "compiler/analysis/MethodTraits.h"
#include "compiler/backend/ObjectCache.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/classfile/StackEffects.h"
#include "runtime/heap/Freeze.h"
#include "runtime/heap/Strings.h"
#include "runtime/invoke/Sites.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Resolution.h"

namespace jaot {
namespace {

/// Metadata and the snapshot lie at the same addresses in every build, so pointers are hashed as they are.
class Fingerprint {
public:
  template <class... Values>
  void add(const Values &...values) {
    (addOne(values), ...);
  }
  void addBytes(const void *start, size_t size) { bytes.append(static_cast<const char *>(start), size); }
  std::string finish() const { return ObjectCache::hashOf(bytes); }

private:
  template <class Value>
  void addOne(const Value &value) {
    if constexpr (std::is_convertible_v<Value, std::string_view>) {
      std::string_view text = value;
      add(text.size());
      bytes += text;
    } else {
      static_assert(std::is_scalar_v<Value>);
      addBytes(static_cast<const void *>(&value), sizeof(Value));
    }
  }

  std::string bytes;
};

void addCounts(Fingerprint &print, const MethodProfile &counts) {
  print.add(counts.calls, counts.work, counts.isOwn, counts.edges.size());
  for (auto [edge, count] : counts.edges)
    print.add(edge.first, edge.second, count);
  for (const auto &[index, receivers] : counts.receivers) {
    print.add(index, receivers.total, receivers.classes.size());
    for (auto [klass, count] : receivers.classes)
      print.add(klass, count);
  }
}

void addClass(Fingerprint &print, const Class &klass, const Profile &profile, const Hierarchy &hierarchy) {
  print.addBytes(&klass, offsetof(Class, keptBytes));
  print.add(klass.name, klass.mirror());
  for (const Class *interface : klass.interfaces)
    print.add(interface);
  for (const Field &field : klass.fields) {
    print.addBytes(&field, sizeof(field));
    print.add(field.name, field.descriptor, hierarchy.likelyValueOf(field));
  }
  for (const Method &method : klass.methods) {
    print.addBytes(&method, offsetof(Method, nativeCode));
    print.add(method.name, method.descriptor);
    if (const MethodProfile *counts = profile.of(method))
      addCounts(print, *counts);
  }
}

void addConstant(Fingerprint &print, Class &holder, uint16_t index) {
  const ConstantPool &pool = holder.file().pool;
  print.add(pool.tag(index));
  switch (pool.tag(index)) {
  case ConstantTag::Integer:
  case ConstantTag::Float: return print.add(pool.bits32(index));
  case ConstantTag::Long:
  case ConstantTag::Double: return print.add(pool.bits64(index));
  case ConstantTag::String: return print.add(pool.text(index), findSnapshotString(pool.text(index)));
  case ConstantTag::Class: return print.add(peekResolvedClass(holder, index));
  case ConstantTag::Dynamic:
    return print.add(pool.member(index).descriptor, peekLinkedConstant(holder, index).value_or(nullptr));
  default: return print.add(peekLinkedConstant(holder, index).value_or(nullptr));
  }
}

void addOperand(Fingerprint &print, Method &method, const Instruction &instruction) {
  Class &holder = *method.holder;
  Opcode opcode = instruction.opcode;
  if (!isBetween(opcode, Opcode::GetStatic, Opcode::InvokeDynamic))
    return addConstant(print, holder, instruction.index);

  MemberRef member = holder.file().pool.member(instruction.index);
  print.add(member.name, member.descriptor);
  if (opcode <= Opcode::PutField)
    return print.add(peekResolvedField(method, instruction.index, opcode));
  Method *callee = nullptr;
  if (opcode != Opcode::InvokeDynamic) {
    callee = peekResolvedMethod(holder, instruction.index, opcode);
    print.add(callee, peekResolvedClass(holder, member.owner));
  }
  if (!callee || callee->isSignaturePolymorphic)
    if (std::optional<LinkedCall> linked = peekLinkedCall(method, instruction.offset))
      print.add(linked->target, linked->appendix);
}

void addCode(Fingerprint &print, Method &method, const Code &code) {
  print.add(code.maxLocals, code.bytes.size());
  print.addBytes(code.bytes.data(), code.bytes.size());
  for (const ExceptionHandler &handler : code.handlers) {
    print.addBytes(&handler, sizeof(handler));
    if (handler.catchType)
      addConstant(print, *method.holder, handler.catchType);
  }
  forEachInstruction(method, [&](const Instruction &instruction) {
    using enum OperandKind;
    if (llvm::is_contained({Pool8, Pool16, Pool16Wide, MultiArray}, infoOf(instruction.opcode).operand))
      addOperand(print, method, instruction);
  });
}

} // namespace

std::string fingerprintOfWorld(const Program &program, const Hierarchy &hierarchy,
                               const CompileOptions &options) {
  Fingerprint print;
  print.add(options.level, options.insertsCounters, program.kind, program.isLarge(), program.isSealed);
  forEachClass([&](const Class &klass) { addClass(print, klass, program.profile, hierarchy); });
  print.add(program.profile.threshold());
  for (const Class *klass : hierarchy.seenInstantiated())
    print.add(klass);
  print.addBytes(frozenObjectsBeforeLiterals().data(), frozenObjectsBeforeLiterals().size());
  return print.finish();
}

std::string fingerprintOfMethods(llvm::ArrayRef<Compact<Method>> methods) {
  Fingerprint print;
  for (Method *method : methods)
    if (const Code *code = method->bytecode())
      addCode(print, *method, *code);
  return print.finish();
}

} // namespace jaot
