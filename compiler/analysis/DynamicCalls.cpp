#include "compiler/analysis/DynamicCalls.h"

#include "compiler/support/Failure.h"
#include "runtime/boot/Purity.h"
#include "runtime/boot/Trials.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/profile/RecordedClasses.h"
#include "runtime/reflection/Members.h"
#include "runtime/threads/Exceptions.h"

#include <llvm/ADT/STLExtras.h>

namespace jaot {
namespace {

class NoProgramCode final : public TrialRules {
public:
  void onInitialization(Class &klass) override {
    if (klass.hasInitializer && !klass.isJdk() && !klass.isHidden)
      reportImpurity(concat("would initialize ", klass.externalName()));
  }
};

constinit KnownMethod accessorMakers[] = {
    {"java/lang/reflect/Constructor", "acquireConstructorAccessor"},
    {"java/lang/reflect/Field", "getFieldAccessor"},
    {"java/lang/reflect/Field", "getOverrideFieldAccessor"},
    {"java/lang/reflect/Method", "acquireMethodAccessor"},
    {"jdk/internal/foreign/layout/ValueLayouts$AbstractValueLayout", "varHandle"},
};

constinit KnownClass valueLayout("java/lang/foreign/ValueLayout");

/// Making its accessor would initialize the member's class.
bool isMemberOfUninitialized(Object &value) {
  if (!value.klass->name.view().starts_with("java/lang/reflect/"))
    return false;
  return !(value.klass->name == "java/lang/reflect/Field" ? fieldOf(value).holder : methodOf(value).holder)
              ->isInitialized();
}

bool usesSegments(const Class &klass) {
  return mentionsMethod(klass, [](std::string_view owner, const MemberRef &) {
    return owner.starts_with("java/lang/foreign/");
  });
}

/// With its accessor in place, a use of a static final Method, Constructor, Field or ValueLayout folds to a
/// direct one.
void makeAccessors(std::span<Class *const> classes) {
  std::vector<std::pair<const Field *, Method *>> steps;
  for (Class *klass : classes)
    for (const Field &field : klass->fields)
      if (Object *value = constantValueOf(field))
        for (const KnownMethod &maker : accessorMakers)
          if (value->klass->isSubtypeOf(*maker.get().holder) && !isMemberOfUninitialized(*value))
            steps.emplace_back(&field, &maker.get());
  runUnnoticed(steps.size(), [&](size_t index) {
    callExactly<Object *>(*steps[index].second, constantValueOf(*steps[index].first));
  });
}

} // namespace

void prepareDynamicCalls(std::span<Class *const> classes) {
  std::vector<Class *> own;
  llvm::copy_if(classes, std::back_inserter(own), [](const Class *klass) {
    return !klass->isJdk() && klass->state != ClassState::Loaded && !isStandIn(*klass->loader);
  });
  prepareFacilities(own);
  rehearseHandles(own);
  llvm::append_range(own, prepareProxies(own));
  if (llvm::any_of(own, [](const Class *klass) { return usesSegments(*klass); }))
    own.push_back(&valueLayout.get());
  makeAccessors(own);
}

void forEachMentionedMethod(const Class &klass,
                            FunctionRef<void(std::string_view, const MemberRef &)> visit) {
  const ConstantPool &pool = klass.file().pool;
  for (uint16_t index = 1; index < pool.size(); ++index)
    if (pool.tag(index) == ConstantTag::MethodRef || pool.tag(index) == ConstantTag::InterfaceMethodRef)
      visit(pool.text(pool.member(index).owner), pool.member(index));
}

bool mentionsMethod(const Class &klass, FunctionRef<bool(std::string_view, const MemberRef &)> isWanted) {
  bool mentions = false;
  forEachMentionedMethod(
      klass, [&](std::string_view owner, const MemberRef &method) { mentions |= isWanted(owner, method); });
  return mentions;
}

Class *classLiteralOf(Class &holder, const Instruction &instruction) {
  bool isLiteral =
      instruction.opcode == Opcode::Ldc && holder.file().pool.tag(instruction.index) == ConstantTag::Class;
  return isLiteral ? peekResolvedClass(holder, instruction.index) : nullptr;
}

Object *constantValueOf(const Field &field) {
  bool isConstant = field.isStatic() && field.isFinal() && !field.isLate && field.type == Type::Reference &&
                    field.holder->isInitialized();
  return isConstant ? field.staticBase()->load<Object *>(field.offset) : nullptr;
}

void runUnnoticed(size_t count, FunctionRef<void(size_t)> step) {
  NoProgramCode rules;
  failOn(runIfPure(count, step, rules));
}

} // namespace jaot
