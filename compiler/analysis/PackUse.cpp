#include "compiler/analysis/PackUse.h"

#include "compiler/analysis/Constants.h"
#include "compiler/analysis/MethodPatterns.h"
#include "compiler/analysis/MethodTraits.h"
#include "compiler/analysis/Prebuilt.h"
#include "runtime/boot/BootState.h"
#include "runtime/boot/NamePatterns.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/invoke/MemberNames.h"
#include "runtime/invoke/Sites.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Resolution.h"
#include "runtime/support/Concat.h"

#include <llvm/ADT/SetVector.h>

namespace jaot {
namespace {

enum class Role : uint8_t {
  Starts,
  Runs,
  Throws,
  Rare,
  Words,
  Reflects,
  Extends,
  ReadsLocale,
  LoadsForeign,
  Implies,
  Calls,
  Asks,
  Provides
};

struct Rule {
  Role role;
  std::string_view pattern;
  std::string_view other;
};

constexpr Rule rules[] = {
#define JAOT_RULE(role, ...) {Role::role, __VA_ARGS__},
#include "compiler/analysis/PackUse.def"
};

/// Even a reflective program gets only what it is seen to reach of these, and what the pack's training ran.
constexpr std::string_view specializedClasses[] = {"com/sun/*",
                                                   "java/lang/classfile/*",
                                                   "java/lang/foreign/*",
                                                   "java/lang/module/*",
                                                   "java/net/*",
                                                   "java/security/*",
                                                   "javax/*",
                                                   "jdk/internal/classfile/*",
                                                   "jdk/internal/foreign/*",
                                                   "jdk/internal/jrtfs/*",
                                                   "jdk/internal/module/*",
                                                   "sun/launcher/*",
                                                   "sun/net/*",
                                                   "sun/security/*"};

/// Null for a primitive, and for a class that is not loaded.
Class *resultClassOf(const Method &method) {
  std::string_view result = resultOf(method.descriptor);
  result.remove_prefix(result.find_first_not_of('['));
  return result.starts_with('L') ? peekClass(*method.holder->loader, classNameOf(result)) : nullptr;
}

class Search final : TypeAnalysis {
public:
  Search(const Program &program, PackUse &use) : program(program), use(use), skipsThrows(isClosed()) {
    for (const PlannedMethod &each : program.methods)
      if (!isPrebuilt(*each.method->holder) || !each.method->holder->inStore)
        addOwn(each);
    for (const Rule &rule : rules)
      if (applies(rule))
        for (Method *method : methodsMatching(rule.pattern))
          rulesOf[method].push_back(&rule);
    // The VM reads these, or an intrinsic does.
    readFields = {&methodHandleForm.field(), &lambdaFormEntry.field(),
                  jdkClass("java/lang/ref/Reference").findField("referent")};
  }

  /// False if it stopped early, because the program proved not to be closed.
  bool run() {
    startRoots("runs as every executable starts or ends");
    addRoots(Role::Starts);
    instantiate(jdkClass("java/lang/String"));
    scan(jdkClass("java/lang/Object").mirror());
    if (!searchAll())
      return false;
    startRoots("is the main method");
    if (Class *mainClass = bootState().mainClass) {
      scan(mainClass->mirror());
      instantiate(*mainClass);
      reach(bootState().mainMethod);
    }
    if (!searchAll())
      return false;

    startRoots("is compiled with the program, and so may be called by reflection");
    for (const PlannedMethod &each : program.methods)
      reachByName(*each.method);
    startRoots("is called by the runtime");
    addRoots(Role::Runs);
    startRoots("makes an exception that the runtime throws and the program catches");
    addRoots(Role::Throws);
    if (!searchAll())
      return false;
    use.readsLocaleData = readsLocaleData || !isClosed();
    use.reached = std::move(reached);
    use.readObjects = std::move(scanned);
    return true;
  }

private:
  bool covers(const Class &) const override { return true; }
  bool searchesInitializer(const Class &klass) const override { return !klass.isInitialized(); }

  bool isClosed() const { return use.openness == Openness::Closed; }

  llvm::ArrayRef<const Rule *> rulesFor(const Method &method) const {
    auto found = rulesOf.find(&method);
    return found == rulesOf.end() ? llvm::ArrayRef<const Rule *>() : found->second;
  }

  void addOwn(const PlannedMethod &planned) {
    Method &method = *planned.method;
    own[&method] = planned.tier;
    if (const Code *code = method.bytecode())
      for (const ExceptionHandler &handler : code->handlers)
        if (Class *type = handler.catchType ? peekResolvedClass(*method.holder, handler.catchType) : nullptr)
          if (type != &throwable || !onlyClosesAndRethrows(method, handler))
            caught.insert(type);
  }

  void addRoots(Role role) {
    for (const Rule &rule : rules)
      if (rule.role == role)
        for (Method *method : methodsMatching(rule.pattern))
          if (role != Role::Throws || (isThrowable(*method->holder) && mayCatch(*method->holder)))
            reachByName(*method);
  }

  bool searchAll() {
    while (searchNext())
      if (skipsThrows && !isClosed())
        return false;
    return true;
  }

  void reachByName(Method &method) {
    if (method.name == "<init>")
      instantiate(*method.holder);
    else if (method.name == "<clinit>" && method.holder->isInitialized())
      return;
    reach(&method);
  }

  void open(Openness openness, const char *how) {
    // A large program's libraries are full of class loaders that it never uses.
    if (auto found = own.find(reason.user);
        found != own.end() && found->second == Tier::Quick && program.isLarge())
      openness = Openness::Reflective;
    if (openness <= use.openness)
      return;
    use.openness = openness;
    use.opener = {.user = reason.user, .root = how};
  }

  bool isThrowable(const Class &klass) const { return klass.isSubtypeOf(throwable); }

  bool mayCatch(const Class &thrown) const {
    return llvm::any_of(caught, [&](Class *type) { return thrown.isSubtypeOf(*type); });
  }

  bool mayCatchKindOf(const Class &bound) const {
    return mayCatch(bound) || llvm::any_of(caught, [&](Class *type) { return type->isSubtypeOf(bound); });
  }

  /// Whether the program may catch what this straight code throws in the end.
  bool mayCatchResult(Method &method, llvm::ArrayRef<Instruction> run) const {
    Class *bound = &throwable;
    for (const Instruction &instruction : run) {
      if (instruction.opcode == Opcode::New) {
        if (Class *made = peekResolvedClass(*method.holder, instruction.index); made && isThrowable(*made))
          return mayCatch(*made);
      } else if (instruction.opcode == Opcode::InvokeStatic || instruction.opcode == Opcode::InvokeVirtual) {
        Method *callee = peekResolvedMethod(*method.holder, instruction.index, instruction.opcode);
        if (Class *result = callee ? resultClassOf(*callee) : nullptr; result && isThrowable(*result))
          bound = result;
      }
    }
    return mayCatchKindOf(*bound);
  }

  /// Whether the run ends in a branch on a constant, as `assert` does, that is always taken.
  static bool alwaysBranches(Method &method, llvm::ArrayRef<Instruction> run) {
    Opcode branch = run.back().opcode;
    if (run.size() < 2 || run.end()[-2].opcode != Opcode::GetStatic ||
        (branch != Opcode::IfEq && branch != Opcode::IfNe))
      return false;
    Field *field = peekResolvedField(method, run.end()[-2].index, Opcode::GetStatic);
    return field && field->type == Type::Boolean && field->isFinal() && !field->isLate &&
           field->holder->isInitialized() &&
           field->staticBase()->load<bool>(field->offset) == (branch == Opcode::IfNe);
  }

  void search(Method &method) override {
    applyRules(method);
    bool isOwn = own.contains(&method);
    if (method.isNative()) {
      if (!method.holder->isJdk())
        open(Openness::Reflective, "is a JNI method");
      if (Class *result = resultClassOf(method))
        instantiate(*result);
    }

    llvm::SmallVector<Instruction, 32> run;
    uint32_t resumeAt = 0;
    forEachInstruction(method, [&](const Instruction &last) {
      if (last.offset < resumeAt)
        return;
      run.push_back(last);
      if (Flow flow = infoOf(last.opcode).flow; flow == Flow::Plain || flow == Flow::MayThrow)
        return;
      isBeforeThrow = last.opcode == Opcode::AThrow;
      if (isOwn || !skipsThrows || !isBeforeThrow || mayCatchResult(method, run))
        for (const Instruction &instruction : run)
          followWithData(method, instruction);
      if (!isOwn && alwaysBranches(method, run))
        resumeAt = last.target;
      run.clear();
    });
    scanPending();
  }

  void applyRules(Method &method) {
    for (const Rule *rule : rulesFor(method)) {
      readsLocaleData |= rule->role == Role::ReadsLocale;
      use.loadsForeignCode |= rule->role == Role::LoadsForeign;
      if (rule->role == Role::Implies || rule->role == Role::Calls)
        reachOther(*rule);
      else if (rule->role == Role::Provides)
        reachProviders(*method.holder);
    }
  }

  void reachProviders(Class &engine) {
    Class *service = peekClass(bootLoader(), concat(engine.name, "Spi"));
    if (!service || !services.insert(service).second)
      return;
    forEachClass([&](Class &klass) {
      if (klass.isSubtypeOf(*service) && !klass.isAbstract())
        for (Method &method : klass.methods)
          if (method.name == "<init>")
            reachByName(method);
    });
  }

  void reachOther(const Rule &rule) {
    if (!rule.other.empty() && applied.insert(&rule).second)
      for (Method *method : methodsMatching(rule.other))
        reachByName(*method);
  }

  void followWithData(Method &method, const Instruction &instruction) {
    if (instruction.opcode == Opcode::New && isRarelyMade(method, instruction.index))
      return;
    follow(method, instruction);
    switch (instruction.opcode) {
    case Opcode::GetStatic:
    case Opcode::GetField:
      if (Field *field = peekResolvedField(method, instruction.index, instruction.opcode))
        read(*field);
      break;
    case Opcode::Ldc: followConstant(method, instruction.index); break;
    case Opcode::InvokeDynamic:
      if (!peekLinkedCall(method, instruction.offset) && !isJavacCallSite(*method.holder, instruction.index))
        linkAtRunTime();
      break;
    default: break;
    }
  }

  void followConstant(Method &method, uint16_t index) {
    ConstantTag tag = method.holder->file().pool.tag(index);
    if (tag == ConstantTag::MethodHandle || tag == ConstantTag::Dynamic)
      linkAtRunTime();
    // An enum's class is all that EnumSet, EnumMap and valueOf need to get at its constants.
    Class *named = tag == ConstantTag::Class ? peekResolvedClass(*method.holder, index) : nullptr;
    if (named && (named->access & Access::Enum)) {
      initialize(*named);
      reach(named->findMethod("values"));
    }
  }

  void linkAtRunTime() {
    open(Openness::Reflective, "has a bootstrap method of its own");
    reach(jdkClass("java/lang/invoke/MethodHandleNatives").findMethod("linkCallSite"));
  }

  /// The words of a message are rare only if the program would not catch the exception that they are for.
  bool applies(const Rule &rule) const {
    if (rule.role != Role::Words)
      return true;
    return skipsThrows &&
           (rule.other.empty() || !mayCatchKindOf(*methodsMatching(rule.other).front()->holder));
  }

  bool isRareHere(const Rule &rule) const {
    if (rule.role == Role::Rare)
      return rule.other.empty() || matches(rule.other, *reason.user);
    return rule.role == Role::Words && (!rule.other.empty() || !isBeforeThrow);
  }

  bool isRarelyCalled(const Method &callee) const {
    return llvm::any_of(rulesFor(callee),
                        [&](const Rule *rule) { return !own.contains(reason.user) && isRareHere(*rule); });
  }

  bool isRarelyMade(Method &maker, uint16_t index) const {
    Class *made = peekResolvedClass(*maker.holder, index);
    Method *constructor = made ? made->findMethod("<init>") : nullptr;
    return constructor && isRarelyCalled(*constructor);
  }

  bool onCall(Method &callee) override {
    if (isRarelyCalled(callee))
      return false;
    for (const Rule *rule : rulesFor(callee)) {
      if (rule->role == Role::Reflects &&
          llvm::none_of(rulesFor(*reason.user), [](auto *own) { return own->role == Role::Calls; }))
        open(Openness::Reflective, "uses reflection");
      else if (rule->role == Role::Extends && !reason.user->holder->isJdk())
        open(Openness::Extensible, "loads or defines classes");
      else if (rule->role == Role::Asks && own.contains(reason.user))
        reachOther(*rule);
    }
    return true;
  }

  void onLinkedCall(Method &target, Object *appendix) override {
    if (!onCall(target))
      return;
    initialize(*target.holder);
    reach(&target);
    scan(appendix);
  }

  void read(Field &field) {
    if (field.type != Type::Reference || !readFields.insert(&field).second)
      return;
    if (field.isStatic())
      return scan(field.staticBase()->load<Object *>(field.offset));
    for (Object *value : unreadValues.lookup(&field))
      scan(value);
  }

  void scan(Object *object) {
    if (object && scanned.insert(object).second)
      unscanned.push_back(object);
  }

  void scanPending() {
    while (!unscanned.empty()) {
      Object &object = *unscanned.pop_back_val();
      if (object.klass->kind == ClassKind::ObjectArray) {
        auto &array = static_cast<ObjectArray &>(object);
        for (jint index = 0; index < array.length; ++index)
          scan(array.get(index));
      } else if (!object.klass->isArray()) {
        scanInstance(object);
      }
    }
  }

  void scanInstance(Object &object) {
    instantiate(*object.klass);
    for (Field *field : instanceFieldsOf(*object.klass)) {
      Object *value = field->type == Type::Reference ? object.load<Object *>(field->offset) : nullptr;
      if (value && readFields.contains(field))
        scan(value);
      else if (value)
        unreadValues[field].push_back(value);
    }
    if (object.klass == memberNameTarget.field().holder)
      followMemberName(object);
  }

  void followMemberName(Object &name) {
    // A Field starts with its holder too.
    Method *target = memberOf<Method>(name);
    if (!target || target < target->holder->methods.begin() || target >= target->holder->methods.end())
      return;
    reachByName(*target);
    dispatch(*target);
  }

  const Program &program;
  PackUse &use;
  const bool skipsThrows;
  Class &throwable = jdkClass("java/lang/Throwable");
  llvm::DenseMap<const Method *, llvm::SmallVector<const Rule *, 1>> rulesOf;
  llvm::DenseSet<const Rule *> applied;
  llvm::DenseSet<const Class *> services;
  llvm::DenseMap<const Method *, Tier> own;
  llvm::SetVector<Class *> caught;
  bool readsLocaleData = false;
  bool isBeforeThrow = false;

  llvm::DenseSet<const Field *> readFields;
  llvm::DenseMap<const Field *, std::vector<Object *>> unreadValues;
  llvm::DenseSet<const Object *> scanned;
  llvm::SmallVector<Object *> unscanned;
};

/// Whether code that the search has not seen is likely to use the class.
bool isKeptUnseen(const Class &klass, Openness openness) {
  return openness == Openness::Extensible ||
         (openness == Openness::Reflective && !matchesPatterns(specializedClasses, klass.name));
}

void addWithSupertypes(llvm::DenseSet<llvm::StringRef> &names, const Class *klass) {
  if (!klass || !names.insert(klass->name.view()).second)
    return;
  addWithSupertypes(names, klass->super);
  for (const Class *interface : klass->interfaces)
    addWithSupertypes(names, interface);
}

void findLikelyRead(PackUse &use) {
  for (const Method *method : use.reached.methods.keys())
    addWithSupertypes(use.likelyRead, method->holder);
  forEachClass([&](Class &klass) {
    if (isKeptUnseen(klass, use.openness))
      addWithSupertypes(use.likelyRead, &klass);
  });
}

} // namespace

PackUse findPackUse(const Program &program, const char *openingOption) {
  PackUse use;
  use.openness = openingOption ? Openness::Extensible : Openness::Closed;
  use.opener.root = openingOption;
  while (!Search(program, use).run()) {
  }

  use.likelyRun.push_back(bootState().mainMethod);
  for (Method *method : use.reached.methods.keys())
    if (method->isCompiled && program.profile.of(*method))
      use.likelyRun.push_back(method);
  findLikelyRead(use);
  forEachClass([&](Class &klass) {
    if (isKeptUnseen(klass, use.openness))
      return;
    for (Method &method : klass.methods) {
      const MethodProfile *counts = program.profile.of(method);
      bool hasRun = counts && (counts->isOwn || use.openness == Openness::Reflective);
      if (method.isCompiled && !hasRun && !use.reached.methods.contains(&method))
        use.dropped.insert(&method);
    }
  });
  return use;
}

std::vector<std::string_view> findStalePackPatterns() {
  std::vector<std::string_view> stale;
  for (const Rule &rule : rules)
    for (std::string_view pattern : {rule.pattern, rule.other})
      if (!pattern.empty() && methodsMatching(pattern).empty())
        stale.push_back(pattern);
  return stale;
}

} // namespace jaot
