#include "compiler/analysis/Reachability.h"

#include "compiler/analysis/MethodTraits.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/classfile/StackEffects.h"
#include "runtime/invoke/Sites.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Module.h"
#include "runtime/loader/Resolution.h"

#include <llvm/ADT/DenseMap.h>

namespace jaot {
namespace {

void forEachSupertype(Class &klass, llvm::DenseSet<Class *> &seen, FunctionRef<void(Class &)> visit) {
  if (!seen.insert(&klass).second)
    return;
  visit(klass);
  if (klass.super)
    forEachSupertype(*klass.super, seen, visit);
  for (Class *interface : klass.interfaces)
    forEachSupertype(*interface, seen, visit);
}

class Search {
public:
  explicit Search(std::span<const PlannedMethod> planned) : planned(planned) {
    for (const PlannedMethod &each : planned)
      plannedClasses.insert(each.method->holder);
  }

  llvm::DenseSet<const Method *> run(Class &mainClass) {
    reachWhole(mainClass);
    reachProviders();
    while (!pending.empty()) {
      Method *method = pending.back();
      pending.pop_back();
      forEachInstruction(*method, [&](const Instruction &instruction) { follow(*method, instruction); });
    }
    return std::move(reached);
  }

private:
  void reach(Method *method) {
    if (method && plannedClasses.contains(method->holder) && reached.insert(method).second)
      pending.push_back(method);
  }

  void reachWhole(Class &klass) {
    instantiate(klass);
    for (Method &method : klass.methods)
      reach(&method);
  }

  void initialize(Class &klass) {
    forEachSupertype(klass, initialized, [&](Class &supertype) {
      // What an initializer made at build time is in the snapshot, so its code is searched all the same.
      reach(supertype.findMethod("<clinit>"));
    });
  }

  void instantiate(Class &klass) {
    if (!plannedClasses.contains(&klass) || !instantiated.insert(&klass).second)
      return;
    initialize(klass);
    if (klass.isAbstract())
      return;
    llvm::DenseSet<Class *> seen;
    forEachSupertype(klass, seen, [&](Class &supertype) {
      instances[&supertype].push_back(&klass);
      bool isInPack = supertype.module->isNamed() && supertype.module->name == "java.base";
      for (Method &method : supertype.methods)
        if (method.dispatchIndex != Method::noDispatchIndex && (isInPack || dispatched.contains(&method)))
          reach(trySelectMethod(klass, method));
    });
  }

  void dispatch(Method &resolved) {
    if (resolved.dispatchIndex == Method::noDispatchIndex)
      return reach(&resolved);
    if (dispatched.insert(&resolved).second)
      for (Class *receiver : instances.lookup(resolved.holder))
        reach(trySelectMethod(*receiver, resolved));
  }

  void follow(Method &method, const Instruction &instruction) {
    Class &holder = *method.holder;
    Opcode opcode = instruction.opcode;
    if (opcode == Opcode::New) {
      if (Class *created = peekResolvedClass(holder, instruction.index))
        instantiate(*created);
    } else if (opcode == Opcode::Ldc) {
      followConstant(holder, instruction.index);
    } else if (opcode == Opcode::GetStatic || opcode == Opcode::PutStatic) {
      if (Field *field = peekResolvedField(method, instruction.index, opcode))
        initialize(*field->holder);
    } else if (isBetween(opcode, Opcode::InvokeVirtual, Opcode::InvokeDynamic)) {
      followCall(method, instruction);
    }
  }

  void followConstant(Class &holder, uint16_t index) {
    const ConstantPool &pool = holder.file().pool;
    ConstantTag tag = pool.tag(index);
    if ((tag != ConstantTag::Class && tag != ConstantTag::String) || pool.text(index).starts_with('['))
      return;
    Class *named = peekClass(*holder.loader, withSlashes(pool.text(index)));
    if (!named || named == &holder)
      return;
    // Libraries name optional parts of the JDK, as large as javac, in strings that they seldom use.
    if (tag == ConstantTag::Class || !named->module->isJdk || holder.module == named->module)
      reachWhole(*named);
  }

  void followCall(Method &method, const Instruction &instruction) {
    Opcode opcode = instruction.opcode;
    Method *callee = opcode == Opcode::InvokeDynamic
                         ? nullptr
                         : peekResolvedMethod(*method.holder, instruction.index, opcode);
    if (!callee || callee->isSignaturePolymorphic) {
      if (std::optional<LinkedCall> linked = peekLinkedCall(method, instruction.offset))
        reachWhole(*linked->target->holder);
    } else if (opcode == Opcode::InvokeVirtual || opcode == Opcode::InvokeInterface) {
      dispatch(*callee);
    } else {
      initialize(*callee->holder);
      reach(callee);
    }
  }

  void reachProviders() {
    llvm::DenseSet<const Method *> called;
    for (const PlannedMethod &each : planned) {
      forEachInstruction(*each.method, [&](const Instruction &instruction) {
        if (instruction.opcode == Opcode::InvokeSpecial)
          called.insert(peekResolvedMethod(*each.method->holder, instruction.index, instruction.opcode));
      });
    }
    for (auto [method, tier] : planned) {
      Class &holder = *method->holder;
      if (method->name == "<init>" && method->descriptor == "()V" && (method->access & Access::Public) &&
          !called.contains(method) && !holder.module->isJdk &&
          (holder.super->super || !holder.interfaces.empty())) {
        instantiate(holder);
        reach(method);
      }
    }
  }

  std::span<const PlannedMethod> planned;
  llvm::DenseSet<const Class *> plannedClasses;
  llvm::DenseSet<Class *> initialized;
  llvm::DenseSet<const Class *> instantiated;
  llvm::DenseMap<const Class *, std::vector<Class *>> instances;
  llvm::DenseSet<const Method *> dispatched;
  llvm::DenseSet<const Method *> reached;
  std::vector<Method *> pending;
};

} // namespace

llvm::DenseSet<const Method *> findReachedMethods(std::span<const PlannedMethod> planned, Class &mainClass) {
  return Search(planned).run(mainClass);
}

} // namespace jaot
