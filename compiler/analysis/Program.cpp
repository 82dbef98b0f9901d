// Does, once and in a fixed order, all that code generation needs from the VM and that changes it.
//
// Whatever fails here is left unresolved. The instruction then goes to the runtime, which fails the same way
// at the moment that Java would (JVMS 5.4).
#include "compiler/analysis/Program.h"

#include "compiler/analysis/DynamicCalls.h"
#include "compiler/analysis/MethodTraits.h"
#include "compiler/analysis/Reachability.h"
#include "compiler/analysis/Refit.h"
#include "compiler/analysis/Sealing.h"
#include "compiler/analysis/Tiers.h"
#include "runtime/boot/BootState.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/classfile/Descriptors.h"
#include "runtime/heap/Strings.h"
#include "runtime/invoke/Sites.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Module.h"
#include "runtime/loader/Resolution.h"
#include "runtime/profile/RecordedClasses.h"
#include "runtime/threads/Exceptions.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

namespace jaot {
namespace {

/// Whether initializing the class would run no code.
bool initializesTrivially(const Class &klass) {
  if (klass.isInitialized())
    return true;
  if (klass.hasInitializer)
    return false;
  if (klass.isInterface())
    return true;
  auto needsNoCode = [](const Class &interface, auto &self) -> bool {
    return (!interface.declaresDefaults || initializesTrivially(interface)) &&
           std::ranges::all_of(interface.interfaces, [&](const Class *next) { return self(*next, self); });
  };
  return initializesTrivially(*klass.super) && std::ranges::all_of(klass.interfaces, [&](const Class *next) {
           return needsNoCode(*next, needsNoCode);
         });
}

/// The snapshot has them in this order. Those that many classes share come first, where the other classes'
/// new literals do not move them.
void internLiterals(std::span<const PlannedMethod> planned) {
  constexpr unsigned manyClasses = 4;
  struct Users {
    const Class *last = nullptr;
    unsigned count = 0;
  };
  llvm::MapVector<llvm::StringRef, Users> literals;
  for (auto [method, tier] : planned) {
    const Class *holder = method->holder;
    const ConstantPool &pool = holder->file().pool;
    forEachInstruction(*method, [&](const Instruction &instruction) {
      if (instruction.opcode != Opcode::Ldc || pool.tag(instruction.index) != ConstantTag::String)
        return;
      Users &users = literals[pool.text(instruction.index)];
      users.count += std::exchange(users.last, holder) != holder ? 1 : 0;
    });
  }
  for (bool isShared : {true, false})
    for (const auto &[text, users] : literals)
      if ((users.count >= manyClasses) == isShared)
        catchJava([&] { intern(std::string_view(text)); });
}

class Planner {
public:
  explicit Planner(ProgramKind kind) { program.kind = kind; }

  Program run(std::span<Class *const> classes, const Recordings &recordings, bool isWhole) {
    for (Type type : {Type::Boolean, Type::Byte, Type::Char, Type::Short, Type::Int, Type::Long, Type::Float,
                      Type::Double})
      arrayClassOf(primitiveClass(type));
    for (Class *klass : classes)
      plan(*klass);
    prepareDynamicCalls(classes);
    planGeneratedClasses();
    program.profile = Profile(recordings.own, recordings.jdk);
    program.isSealed = isWhole && isSealed();
    if (program.kind == ProgramKind::Application && program.isLarge())
      demoteUnreached();
    if (program.profile.hasOwnCounts() && program.isLarge())
      demoteUnusedPackages();
    internLiterals(program.methods);
    if (program.kind == ProgramKind::Application) {
      if (!program.isLarge())
        program.growth = Growth(program.methods, *bootState().mainClass);
      program.sightings = findSightings(program.methods);
      refitPackMethods();
    }
    return std::move(program);
  }

private:
  /// The classes made for call sites count too, as a method reference is a call in one of those.
  bool isSealed() const {
    auto isOwn = [](const Class *klass) { return !klass->module->isJdk; };
    return isOwn(bootState().mainClass) &&
           llvm::all_of(planned, [&](Class *klass) { return !isOwn(klass) || definesNoClasses(*klass); });
  }

  /// The program's own methods stay native code. The JDK's are left to the interpreter, as most of a module
  /// such as java.xml is of no use to any one program.
  void demoteUnreached() {
    Class &mainClass = *bootState().mainClass;
    llvm::DenseSet<const Method *> reached = findReachedMethods(program.methods, mainClass);
    auto isOwn = [&](const Method &method) {
      return !method.holder->module->isJdk || method.holder->module == mainClass.module;
    };
    bool isLarge = Program::isLarge(std::ranges::count_if(
        program.methods, [&](const PlannedMethod &each) { return isOwn(*each.method); }));
    for (auto &[method, tier] : program.methods) {
      if (reached.contains(method) || program.profile.ownOf(*method))
        continue;
      method->isCompiled = isOwn(*method);
      tier = isLarge ? Tier::Quick : tier;
    }
    std::erase_if(program.methods, [](const PlannedMethod &each) { return !each.method->isCompiled; });
  }

  /// Another input will run methods that the profile's did not, but seldom in other packages.
  void demoteUnusedPackages() {
    llvm::StringSet<> used;
    for (auto [method, tier] : program.methods)
      if (program.profile.ownOf(*method) && method->name != "<clinit>")
        used.insert(packageNameOf(method->holder->name));
    for (auto &[method, tier] : program.methods)
      if (!used.contains(packageNameOf(method->holder->name)))
        tier = Tier::Quick;
  }

  void refitPackMethods() {
    for (Method *method : choosePackMethodsToRefit(program)) {
      program.methods.push_back({method, Tier::Optimized});
      ++program.refittedCount;
    }
  }

  // Linking call sites defines classes, whose own code may have more to link.
  void planGeneratedClasses() {
    std::vector<Class *> generated;
    do {
      generated.clear();
      forEachClass([&](Class &klass) {
        bool isGenerated = !klass.inStore && klass.kind == ClassKind::Instance;
        if (isGenerated && !planned.contains(&klass) &&
            std::ranges::none_of(klass.methods, [](const Method &method) { return method.isCompiled; }))
          generated.push_back(&klass);
      });
      for (Class *klass : generated)
        plan(*klass);
    } while (!generated.empty());
  }

  void plan(Class &klass) {
    if (!planned.insert(&klass).second || catchJava([&] { linkClass(klass); }))
      return;
    if (initializesTrivially(klass))
      initializeClass(klass);
    for (Method &method : klass.methods) {
      std::optional<Tier> tier = method.isCompiled ? std::nullopt : chooseTier(method, program.kind);
      if (!tier)
        continue;
      if (const Code *code = method.bytecode())
        prepare(method, *code);
      method.isCompiled = true;
      program.methods.push_back({&method, *tier});
    }
  }

  void prepare(Method &method, const Code &code) {
    for (const ExceptionHandler &handler : code.handlers)
      if (handler.catchType)
        prepareClass(method, handler.catchType, handler.handler);
    forEachInstruction(method, [&](const Instruction &instruction) {
      if (infoOf(instruction.opcode).flow == Flow::MayThrow)
        catchJava([&] { prepare(method, instruction); });
    });
  }

  /// Null if it does not resolve. Trying an absent class only once saves making an error for each use.
  Class *prepareClass(Method &user, uint16_t index, uint32_t offset) {
    Class &holder = *user.holder;
    if (Class *known = peekResolvedClass(holder, index))
      return known;
    std::string_view name = holder.file().pool.text(index);
    if (absent.contains(name) || isStandIn(*holder.loader))
      return nullptr;
    Class *resolved = nullptr;
    Object *error = catchJava([&] { resolved = &resolveClass(holder, index); });
    if (error && error->klass->name == "java/lang/NoClassDefFoundError") {
      absent.insert(name);
      if (!holder.isJdk())
        program.absentClasses.push_back({std::string(name), &user, offset});
    }
    return resolved;
  }

  void prepare(Method &method, const Instruction &instruction) {
    Class &holder = *method.holder;
    const ConstantPool &pool = holder.file().pool;
    uint16_t index = instruction.index;
    auto named = [&] { return prepareClass(method, index, instruction.offset); };
    auto ownerResolves = [&] {
      return prepareClass(method, pool.member(index).owner, instruction.offset) != nullptr;
    };

    switch (instruction.opcode) {
    case Opcode::Ldc:
      if (pool.tag(index) == ConstantTag::Class)
        named();
      break;
    case Opcode::GetStatic:
    case Opcode::PutStatic:
    case Opcode::GetField:
    case Opcode::PutField:
      if (ownerResolves())
        resolveField(method, index, instruction.opcode);
      break;
    case Opcode::InvokeVirtual:
    case Opcode::InvokeSpecial:
    case Opcode::InvokeStatic:
    case Opcode::InvokeInterface:
      if (ownerResolves()) {
        Method &resolved = resolveMethod(holder, index, instruction.opcode);
        if (resolved.isSignaturePolymorphic && (resolved.access & Access::Public) &&
            !isStandIn(*holder.loader))
          linkCall(method, instruction.offset);
      }
      break;
    case Opcode::InvokeDynamic:
      // Any other bootstrap method is the program's code, and runs when Java says.
      if (isJavacCallSite(holder, index))
        linkCall(method, instruction.offset);
      break;
    case Opcode::ANewArray:
      if (Class *component = named())
        arrayClassOf(*component);
      break;
    case Opcode::New:
    case Opcode::MultiANewArray:
    case Opcode::CheckCast:
    case Opcode::InstanceOf: named(); break;
    default: break;
    }
  }

  Program program;
  llvm::DenseSet<Class *> planned;
  llvm::StringSet<> absent;
};

} // namespace

Program planProgram(std::span<Class *const> classes, ProgramKind kind, const Recordings &recordings,
                    bool isWhole) {
  return Planner(kind).run(classes, recordings, isWhole);
}

Program replanPack(const RecordedProfile &training) {
  Program program;
  program.kind = ProgramKind::JdkPack;
  program.profile = Profile(training, {});
  forEachClass([&](Class &klass) {
    for (Method &method : klass.methods) {
      if (!method.isCompiled)
        continue;
      Tier tier = chooseTier(method, program.kind).value_or(Tier::Quick);
      program.methods.push_back({&method, program.profile.isHot(method) ? Tier::Optimized : tier});
    }
  });
  return program;
}

} // namespace jaot
