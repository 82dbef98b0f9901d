#include "compiler/passes/Facts.h"

#include "compiler/analysis/Constants.h"
#include "runtime/classfile/Descriptors.h"

#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/SaveAndRestore.h>

namespace jaot::ir {
namespace {

constexpr unsigned maxSearchDepth = 4;
constexpr unsigned maxMerges = 12;
constexpr unsigned maxUsersSearched = 100;

/// The nearest class that both extend.
Class *commonSuperclass(Class *first, Class *second) {
  while (first && second && !second->isSubtypeOf(*first))
    first = first->super;
  return second ? first : nullptr;
}

} // namespace

bool hasNoSubtypes(const Class &klass) {
  const Class &element = klass.elementClass();
  return element.isPrimitive() || element.isFinal();
}

Value *baseOf(Value *address) {
  while (auto *offset = dyn_cast<GetElementPtrInst>(address))
    address = offset->getPointerOperand();
  return address;
}

bool Facts::isSubtypeOf(const Class &other) const {
  if (!other.super)
    return !other.isPrimitive();
  return (exact && exact->isSubtypeOf(other)) ||
         any_of(supertypes, [&](const Class *supertype) { return supertype->isSubtypeOf(other); });
}

bool Facts::cannotBeSubtypeOf(const Class &other) const {
  if (exact)
    return !exact->isSubtypeOf(other);
  return any_of(supertypes, [&](const Class *supertype) {
    if (supertype->elementClass().isInterface() || other.elementClass().isInterface())
      return hasNoSubtypes(other) && !other.isSubtypeOf(*supertype);
    return !supertype->isSubtypeOf(other) && !other.isSubtypeOf(*supertype);
  });
}

void Facts::addSupertype(Class &supertype) {
  if (hasNoSubtypes(supertype) && !exact)
    exact = &supertype;
  else if (!isSubtypeOf(supertype))
    supertypes.insert(supertypes.empty() || supertype.isInterface() ? supertypes.end() : supertypes.begin(),
                      &supertype);
}

void Facts::addDeclared(Class *declared) {
  if (!declared)
    return;
  if (!declared->elementClass().isInterface())
    return addSupertype(*declared);
  claimed = declared;
  if (Class *objects = declared->isArray() ? jdkClass("java/lang/Object").arrayClass.get() : nullptr)
    addSupertype(*objects);
}

Facts FactFinder::at(Value *value, const Instruction *where, unsigned depth) {
  value = isNarrow(value) ? stripNarrowing(value) : value;
  Facts facts = depth > maxSearchDepth ? Facts() : ofDefinition(stripNarrowing(value), depth);
  if (!facts.exact && !isa<Constant>(value))
    addTests(facts, value, where);
  return facts;
}

Facts FactFinder::ofDefinition(Value *value, unsigned depth) {
  Facts facts;
  if (char *address = unit.heapAddressOf(value)) {
    if (!mayPointInside)
      facts.exact = reinterpret_cast<Object *>(address)->klass;
  } else if (auto *argument = dyn_cast<Argument>(value)) {
    if (!method.isStatic() && argument->getArgNo() == 0)
      facts.addDeclared(method.holder);
    else
      facts.addDeclared(unit.classOfDescriptor(
          *method.holder,
          parametersOf(method.descriptor)[argument->getArgNo() - (method.isStatic() ? 0 : 1)]));
  } else if (auto *load = dyn_cast<LoadInst>(value)) {
    if (Field *field = unit.fieldOf(*load)) {
      facts.addDeclared(unit.classOfDescriptor(*field->holder, field->descriptor));
    } else if (MDNode *component = load->getMetadata(componentMetadata)) {
      facts.addSupertype(*metadataOf<Class>(mdconst::extract<Constant>(component->getOperand(0))));
    } else if (load->getMetadata(LLVMContext::MD_tbaa) == unit.elementTag(Type::Reference)) {
      SaveAndRestore inAddress(mayPointInside, true);
      Facts array = at(baseOf(load->getPointerOperand()), load, depth + 1);
      if (Class *bound = array.bound(); bound && bound->kind == ClassKind::ObjectArray)
        facts.addSupertype(*bound->component);
      if (array.claimed && array.claimed->isArray())
        facts.addDeclared(array.claimed->component);
    }
  } else if (auto *call = dyn_cast<CallBase>(value)) {
    std::optional<Marker> marker = unit.markerOf(call);
    if (marker == Marker::NewInstance || marker == Marker::NewArray ||
        call->getCalledFunction() == unit.entry(Entry::AllocateMultiArray)) {
      facts.exact = metadataOf<Class>(call->getArgOperand(0));
      if (CallBase *classOf = unit.asMarker(call->getArgOperand(0), Marker::ClassOf))
        facts = at(classOf->getArgOperand(0), call, depth + 1);
      else if (!facts.exact)
        facts.addDeclared(jdkClass("java/lang/Object").arrayClass);
    } else if (marker == Marker::MirrorOf) {
      facts.exact = &jdkClass("java/lang/Class");
    } else if (std::optional<Callee> callee = unit.calleeOf(*call); callee && callee->method) {
      facts.addDeclared(
          unit.classOfDescriptor(*callee->method->holder, resultOf(callee->method->descriptor)));
    }
  } else if (isa<PHINode, SelectInst>(value)) {
    facts = ofMerge(*cast<Instruction>(value), depth);
  }
  return facts;
}

Facts FactFinder::ofMerge(Instruction &merge, unsigned depth) {
  SmallVector<Instruction *> merges{&merge};
  SmallVector<Facts, 4> inputs;
  auto add = [&](Value *input, const Instruction *where) {
    auto *next = dyn_cast<Instruction>(stripNarrowing(input));
    if (isa<ConstantPointerNull, UndefValue>(stripNarrowing(input)) || is_contained(merges, next))
      return;
    if (next && isa<PHINode, SelectInst>(next) && merges.size() < maxMerges)
      merges.push_back(next);
    else
      inputs.push_back(at(input, where, depth + 2));
  };
  for (size_t index = 0; index < merges.size() && inputs.size() <= 4 * maxMerges; ++index) {
    if (auto *phi = dyn_cast<PHINode>(merges[index])) {
      for (Use &input : phi->incoming_values())
        add(input, phi->getIncomingBlock(input)->getTerminator());
    } else {
      add(merges[index]->getOperand(1), merges[index]);
      add(merges[index]->getOperand(2), merges[index]);
    }
  }
  if (inputs.empty() || inputs.size() > 4 * maxMerges)
    return {};

  Facts facts;
  Class *common = inputs.front().bound();
  facts.exact = inputs.front().exact;
  for (const Facts &input : inputs) {
    common = commonSuperclass(common, input.bound());
    if (input.exact != facts.exact)
      facts.exact = nullptr;
    if (!facts.likely)
      facts.likely = input.exact ? input.exact : input.likely;
    if (!facts.claimed)
      facts.claimed = input.claimed;
  }
  if (common)
    facts.addSupertype(*common);
  return facts;
}

void FactFinder::addTests(Facts &facts, Value *value, const Instruction *where) {
  unsigned searched = 0;
  for (User *user : value->users()) {
    if (++searched > maxUsersSearched)
      return;
    std::optional<Marker> marker = unit.markerOf(user);
    auto *test = dyn_cast<CallBase>(user);
    if (!marker || test == where)
      continue;
    if (marker == Marker::CheckCast || marker == Marker::InstanceOf) {
      Class *wanted = metadataOf<Class>(test->getArgOperand(1));
      if (wanted &&
          (marker == Marker::CheckCast ? dominators.dominates(test, where) : isKnown(test, true, where)))
        facts.addSupertype(*wanted);
    } else if (marker == Marker::ClassOf) {
      for (User *classUser : test->users()) {
        auto *compare = dyn_cast<ICmpInst>(classUser);
        Class *wanted =
            compare && compare->isEquality() ? metadataOf<Class>(compare->getOperand(1)) : nullptr;
        if (wanted && isKnown(compare, compare->getPredicate() == CmpInst::ICMP_EQ, where))
          facts.exact = wanted;
      }
    }
  }
}

/// Whether every path to `where` has branched on the condition having this truth.
bool FactFinder::isKnown(Value *condition, bool truth, const Instruction *where) {
  using namespace PatternMatch;
  return any_of(condition->users(), [&](User *user) {
    if (auto *branch = dyn_cast<BranchInst>(user)) {
      BasicBlockEdge edge(branch->getParent(), branch->getSuccessor(truth ? 0 : 1));
      return dominators.dominates(edge, where->getParent());
    }
    if (isa<ZExtInst>(user) || match(user, m_SpecificICmp(CmpInst::ICMP_NE, m_Value(), m_Zero())) ||
        (truth && match(user, m_LogicalAnd())) || (!truth && match(user, m_LogicalOr())))
      return isKnown(user, truth, where);
    if (match(user, m_SpecificICmp(CmpInst::ICMP_EQ, m_Value(), m_Zero())) ||
        (user->getType()->isIntegerTy(1) && match(user, m_Not(m_Value()))))
      return isKnown(user, !truth, where);
    return false;
  });
}

} // namespace jaot::ir
