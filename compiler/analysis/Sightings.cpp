#include "compiler/analysis/Sightings.h"

#include "compiler/analysis/Constants.h"
#include "compiler/analysis/MethodTraits.h"
#include "compiler/analysis/ParallelStreams.h"
#include "compiler/analysis/Program.h"
#include "runtime/classfile/StackEffects.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Resolution.h"

namespace jaot {
namespace {

struct Factory {
  std::string_view holder;
  std::string_view name;
  std::string_view product;
  std::string_view descriptorStart = "(";
};

constexpr Factory factories[] = {
    {"java/util/Collections", "reverseOrder", "java/util/Collections$ReverseComparator"},
    {"java/util/Comparator", "naturalOrder", "java/util/Comparators$NaturalOrderComparator"},
    {"java/util/Comparator", "reverseOrder", "java/util/Collections$ReverseComparator"},
    {"java/util/Comparator", "reversed", "java/util/Collections$ReverseComparator2"},
    {"java/util/Arrays", "asList", "java/util/Arrays$ArrayList"},
    {"java/util/List", "copyOf", "java/util/ImmutableCollections$ListN"},
    {"java/util/List", "of", "java/util/ImmutableCollections$List12", "(Ljava/lang/Object;)"},
    {"java/util/List", "of", "java/util/ImmutableCollections$List12",
     "(Ljava/lang/Object;Ljava/lang/Object;)"},
    {"java/util/List", "of", "java/util/ImmutableCollections$ListN"},
    {"java/util/stream/Collectors", "groupingBy", "java/util/ArrayList"},
    {"java/util/stream/Collectors", "toList", "java/util/ArrayList"},
    {"java/util/stream/Collectors", "toMap", "java/util/HashMap"},
    {"java/util/stream/Collectors", "toSet", "java/util/HashSet"},
    {"java/util/stream/Stream", "toList", "java/util/ImmutableCollections$ListN"},
};

/// For a method such as Comparator.thenComparingInt, which only wraps its arguments in lambdas: those, the
/// outermost last.
void findWrappers(Method &callee, llvm::SmallVectorImpl<Class *> &wrappers, unsigned depth = 0) {
  constexpr unsigned maxDepth = 2;
  if (!callee.isCompiled || !callee.holder->isInterface() || !callee.holder->isJdk() || depth > maxDepth)
    return;
  forEachInstruction(callee, [&](const Instruction &instruction) {
    if (instruction.opcode == Opcode::InvokeDynamic) {
      if (Class *lambda = generatedClassOf(callee, instruction);
          lambda && lambda->isSubtypeOf(*callee.holder))
        wrappers.push_back(lambda);
    } else if (instruction.opcode == Opcode::InvokeStatic || instruction.opcode == Opcode::InvokeInterface) {
      Method *next = peekResolvedMethod(*callee.holder, instruction.index, instruction.opcode);
      if (next && next->holder == callee.holder)
        findWrappers(*next, wrappers, depth + 1);
    }
  });
}

/// The class of the new object that a call leaves on the stack, or null. What that wraps is sighted here.
Class *productOf(Method &callee, Sightings &sightings) {
  if (callee.name == "<init>")
    return callee.holder;
  for (const Factory &factory : factories)
    if (callee.name == factory.name && callee.holder->name == factory.holder &&
        callee.descriptor.view().starts_with(factory.descriptorStart))
      return &jdkClass(factory.product);
  llvm::SmallVector<Class *> wrappers;
  findWrappers(callee, wrappers);
  sightings.instantiated.insert_range(wrappers);
  return wrappers.empty() ? nullptr : wrappers.back();
}

void look(Method &method, Sightings &sightings) {
  Class *made = nullptr;
  bool goesParallel = false;
  forEachInstruction(method, [&](const Instruction &instruction) {
    Opcode opcode = instruction.opcode;
    Class *previous = std::exchange(made, nullptr);
    if (isBetween(opcode, Opcode::InvokeVirtual, Opcode::InvokeDynamic)) {
      Method *callee = calleeOf(method, instruction);
      goesParallel |= callee && makesStreamParallel(*callee);
      made = callee ? productOf(*callee, sightings) : generatedClassOf(method, instruction);
      if (made && made->isAbstract())
        made = nullptr;
      else if (made && opcode != Opcode::InvokeSpecial) // Which may be a subclass's call of `super`.
        sightings.instantiated.insert(made);
    } else if (opcode == Opcode::New) {
      if (Class *klass = peekResolvedClass(*method.holder, instruction.index); klass && !klass->isAbstract())
        sightings.instantiated.insert(klass);
    } else if (previous && (opcode == Opcode::PutField || opcode == Opcode::PutStatic)) {
      Field *field = peekResolvedField(method, instruction.index, opcode);
      if (auto [known, isNew] = sightings.fieldValues.try_emplace(field, previous); known->second != previous)
        known->second = nullptr;
    }
  });
  if (goesParallel)
    sightParallelStreams(method, sightings);
}

} // namespace

Sightings findSightings(std::span<const PlannedMethod> planned) {
  Sightings sightings;
  sightings.instantiated.insert(&jdkClass("java/lang/String"));
  for (auto [method, tier] : planned)
    if (!method->holder->isJdk() && method->holder->loader->isBuiltIn())
      look(*method, sightings);
  return sightings;
}

} // namespace jaot
