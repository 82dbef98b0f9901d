#include "compiler/analysis/Reachability.h"

#include "compiler/analysis/MethodTraits.h"
#include "compiler/analysis/Prebuilt.h"
#include "compiler/analysis/TypeAnalysis.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Module.h"
#include "runtime/loader/Resolution.h"

namespace jaot {
namespace {

class Search final : TypeAnalysis {
public:
  explicit Search(std::span<const PlannedMethod> planned) : planned(planned) {
    for (const PlannedMethod &each : planned)
      plannedClasses.insert(each.method->holder);
  }

  llvm::DenseSet<const Method *> run(Class &mainClass) {
    reachWhole(mainClass);
    reachProviders();
    searchPending();
    return {llvm::from_range, reached.methods.keys()};
  }

private:
  bool covers(const Class &klass) const override { return plannedClasses.contains(&klass); }
  bool isCalledUnseen(const Class &klass) const override { return isPrebuilt(klass); }
  void onLinkedCall(Method &target, Object *) override { reachWhole(*target.holder); }

  void search(Method &method) override {
    forEachInstruction(method, [&](const Instruction &instruction) {
      if (instruction.opcode == Opcode::Ldc)
        followConstant(*method.holder, instruction.index);
      else
        follow(method, instruction);
    });
  }

  void reachWhole(Class &klass) {
    instantiate(klass);
    for (Method &method : klass.methods)
      reach(&method);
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
};

} // namespace

llvm::DenseSet<const Method *> findReachedMethods(std::span<const PlannedMethod> planned, Class &mainClass) {
  return Search(planned).run(mainClass);
}

} // namespace jaot
