// A method that only interfaces declare has no vtable slot: calls that resolve to it use the interface table.
#include "runtime/loader/Dispatch.h"

#include "runtime/boot/Options.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Module.h"
#include "runtime/loader/NameTable.h"
#include "runtime/stack/CompiledCalls.h"

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace jaot {
namespace {

bool isVirtual(uint16_t access, std::string_view name) {
  return !(access & (Access::Static | Access::Private)) && !name.starts_with('<');
}

bool isPackagePrivate(uint16_t access) { return !(access & (Access::Public | Access::Protected)); }

struct RunTimePackage {
  const Loader *loader;
  std::string_view name;

  bool operator==(const RunTimePackage &) const = default;
};

RunTimePackage packageOf(const Class &klass) { return {klass.loader, packageNameOf(klass.name)}; }

/// Follows one method's namesakes up the superclasses, to tell which of them it can override (JVMS 5.4.5).
class OverrideChain {
public:
  explicit OverrideChain(RunTimePackage own) : own(own) {}

  bool reaches(const Method &ancestor) {
    RunTimePackage package = packageOf(*ancestor.holder);
    if (package == own || std::ranges::contains(others, package))
      return true;
    if (isPackagePrivate(ancestor.access))
      return false;
    others.push_back(package);
    return true;
  }

private:
  RunTimePackage own;
  std::vector<RunTimePackage> others; // Those of the methods that it overrides.
};

struct Signature {
  std::string_view name;
  std::string_view descriptor;

  bool operator==(const Signature &) const = default;
};

struct SignatureHash {
  size_t operator()(const Signature &signature) const noexcept {
    return hashName(signature.name) + signature.descriptor.size();
  }
};

Method *findVirtual(const Class &klass, std::string_view name, std::string_view descriptor) {
  Method *method = klass.findMethod(name, descriptor);
  return method && method->dispatchIndex != Method::noDispatchIndex ? method : nullptr;
}

/// At build time the linker fills the slots in.
CodeAddress dispatchCodeOf(const Method *method) {
  if (vmOptions().isBuildTime)
    return 0;
  if (method && method->isCompiled)
    return method->code;
  return static_cast<CodeAddress>(reinterpret_cast<uintptr_t>(&jaotInterpretSelected));
}

bool canHaveInstances(const Class &klass) {
  return klass.isArray() || !(klass.isAbstract() || klass.isInterface());
}

void fillVtableCode(Class &klass) {
  for (uint32_t index = 0; index < klass.vtable.size(); ++index)
    klass.vtableCode()[index] = dispatchCodeOf(klass.vtable[index]);
}

void collectInterfaces(const Class &klass, std::vector<Class *> &interfaces) {
  for (const Class *ancestor = &klass; ancestor; ancestor = ancestor->super)
    for (Class *interface : ancestor->interfaces)
      if (!std::ranges::contains(interfaces, interface)) {
        interfaces.push_back(interface);
        collectInterfaces(*interface, interfaces);
      }
}

/// In an order that depends on the declarations alone.
std::vector<Class *> interfacesOf(const Class &klass) {
  std::vector<Class *> interfaces;
  collectInterfaces(klass, interfaces);
  return interfaces;
}

uint32_t interfaceTableSize(const Class &klass) { return 1U << (32 - klass.interfaceShift); }

/// The superclass's entry for this interface, if it has one with code.
const InterfaceEntry *inheritedEntry(const Class &klass, const Class &interface) {
  if (!klass.super)
    return nullptr;
  const InterfaceEntry &entry = klass.super->interfaceEntry(interface);
  return entry.interface == &interface && entry.code ? &entry : nullptr;
}

/// The superclass's table serves as long as it selects the same methods.
CodeAddress *buildMethodTable(Class &klass, const Class &interface) {
  std::vector<Method *> selected;
  for (Method &method : interface.methods)
    if (method.dispatchIndex != Method::noDispatchIndex)
      selected.push_back(selectBySearch(klass, method));
  auto count = static_cast<uint32_t>(selected.size());
  if (count == 0)
    return nullptr;

  if (const InterfaceEntry *inherited = inheritedEntry(klass, interface)) {
    uint32_t same = 0;
    while (same < count && inherited->method(same) == selected[same])
      ++same;
    if (same == count)
      return inherited->code;
  }

  static_assert(sizeof(Compact<Method>) == sizeof(CodeAddress));
  InterfaceEntry entry{
      {}, static_cast<CodeAddress *>(klass.arena.allocateHot(sizeof(CodeAddress) * 2 * count)) + count};
  for (uint32_t index = 0; index < count; ++index) {
    entry.method(index) = selected[index];
    entry.code.get()[index] = dispatchCodeOf(selected[index]);
  }
  return entry.code;
}

bool hashesApart(const std::vector<InterfaceEntry> &entries, uint32_t multiplier, uint32_t shift,
                 std::vector<uint32_t> &lastUsedBy) {
  return std::ranges::all_of(entries, [&](const InterfaceEntry &entry) {
    auto key = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(entry.interface.get()));
    return std::exchange(lastUsedBy[key * multiplier >> shift], multiplier) != multiplier;
  });
}

void choosePerfectHash(Class &klass, const std::vector<InterfaceEntry> &entries) {
  constexpr unsigned attemptsPerSize = 256;
  uint32_t multiplier = 0x9E37'79B9;
  for (size_t size = std::bit_ceil(std::max<size_t>(entries.size(), 2));; size *= 2) {
    uint32_t shift = 32 - std::countr_zero(size);
    std::vector<uint32_t> lastUsedBy(size);
    for (unsigned attempt = 0; attempt < attemptsPerSize; ++attempt) {
      multiplier = multiplier * 0x2C92'77B5 + 0xAC56'4B06; // Stays odd.
      if (hashesApart(entries, multiplier, shift, lastUsedBy)) {
        klass.interfaceMultiplier = multiplier;
        klass.interfaceShift = shift;
        return;
      }
    }
  }
}

bool hasExactly(const Class &klass, const std::vector<InterfaceEntry> &entries) {
  size_t count = 0;
  forEachInterface(klass, [&](const InterfaceEntry &) { ++count; });
  return count == entries.size() && std::ranges::all_of(entries, [&](const InterfaceEntry &entry) {
           return klass.interfaceEntry(*entry.interface).code == entry.code;
         });
}

void shareInterfaceTable(Class &klass, const Class &other) {
  klass.interfaceMultiplier = other.interfaceMultiplier;
  klass.interfaceShift = other.interfaceShift;
  klass.interfaceTable = other.interfaceTable;
}

} // namespace

VtablePlan planVtable(const ClassFile &file, std::string_view name, const Loader &loader,
                      const Class *super) {
  struct Candidate {
    uint32_t index;
    OverrideChain chain;
  };

  VtablePlan plan{.dispatchIndexes = std::vector(file.methods.size(), Method::noDispatchIndex)};
  RunTimePackage package{&loader, packageNameOf(name)};
  std::unordered_map<Signature, Candidate, SignatureHash> candidates;
  for (uint32_t index = 0; const MethodInfo &method : file.methods) {
    if (isVirtual(method.access, method.name))
      candidates.emplace(Signature{method.name, method.descriptor}, Candidate{index, OverrideChain(package)});
    ++index;
  }

  bool isInterface = file.access & Access::Interface;
  for (const Class *ancestor = super; ancestor; ancestor = ancestor->super)
    for (Method &inherited : ancestor->methods) {
      if (inherited.dispatchIndex == Method::noDispatchIndex)
        continue;
      auto found = candidates.find({inherited.name, inherited.descriptor});
      if (found == candidates.end() || !found->second.chain.reaches(inherited))
        continue;
      uint32_t index = found->second.index;
      plan.overrides.push_back({index, &inherited});
      // Two methods can share a slot if whatever overrides the one overrides the other.
      bool sameOverriders = !isPackagePrivate(file.methods[index].access) ||
                            (isPackagePrivate(inherited.access) && packageOf(*ancestor) == package);
      if (!isInterface && sameOverriders && plan.dispatchIndexes[index] == Method::noDispatchIndex)
        plan.dispatchIndexes[index] = inherited.dispatchIndex;
    }

  uint32_t next = super && !isInterface ? super->vtable.size() : 0;
  for (size_t index = 0; index < file.methods.size(); ++index)
    if (isVirtual(file.methods[index].access, file.methods[index].name) &&
        plan.dispatchIndexes[index] == Method::noDispatchIndex)
      plan.dispatchIndexes[index] = next++;
  plan.size = isInterface ? 0 : next;
  return plan;
}

void buildVtable(Class &klass, const VtablePlan &plan) {
  for (Method &method : klass.methods)
    method.dispatchIndex = plan.dispatchIndexes[method.index()];
  if (klass.isInterface())
    return;
  if (klass.super)
    klass.vtable = klass.super->vtable;
  if (plan.size != klass.vtable.size() || !plan.overrides.empty()) {
    CompactSpan<Compact<Method>> inherited =
        std::exchange(klass.vtable, klass.arena.allocateArray<Compact<Method>>(plan.size));
    std::ranges::copy(inherited, klass.vtable.begin());
    auto enter = [&](uint32_t slot, Method &method) {
      klass.vtable[slot] = method.isAbstract() ? nullptr : &method;
    };
    for (const VtablePlan::Override &entry : plan.overrides)
      enter(entry.overridden->dispatchIndex, klass.methods[entry.method]);
    for (Method &method : klass.methods)
      if (method.dispatchIndex != Method::noDispatchIndex)
        enter(method.dispatchIndex, method);
  }
  fillVtableCode(klass);
}

void buildInterfaceTable(Class &klass) {
  std::vector<InterfaceEntry> entries;
  for (Class *interface : interfacesOf(klass))
    entries.push_back({interface, canHaveInstances(klass) ? buildMethodTable(klass, *interface) : nullptr});
  if (klass.super && hasExactly(*klass.super, entries)) {
    shareInterfaceTable(klass, *klass.super);
    return;
  }
  choosePerfectHash(klass, entries);
  klass.interfaceTable = static_cast<InterfaceEntry *>(
      klass.arena.allocateHot(interfaceTableSize(klass) * sizeof(InterfaceEntry)));
  for (const InterfaceEntry &entry : entries)
    const_cast<InterfaceEntry &>(klass.interfaceEntry(*entry.interface)) = entry;
}

void buildArrayDispatch(Class &array, const Class *otherArray) {
  array.vtable = array.super->vtable;
  fillVtableCode(array);
  if (otherArray)
    shareInterfaceTable(array, *otherArray);
  else
    buildInterfaceTable(array);
}

void forEachInterface(const Class &klass, FunctionRef<void(const InterfaceEntry &)> visit) {
  for (const InterfaceEntry &entry : std::span(klass.interfaceTable.get(), interfaceTableSize(klass)))
    if (entry.interface)
      visit(entry);
}

void forEachCodeSlot(Class &klass, FunctionRef<void(CodeAddress &, Method *, bool)> visit) {
  for (Method &method : klass.methods)
    visit(method.code, &method, false);
  for (uint32_t index = 0; index < klass.vtable.size(); ++index)
    visit(klass.vtableCode()[index], klass.vtable[index], true);
  forEachInterface(klass, [&](const InterfaceEntry &entry) {
    const InterfaceEntry *inherited = inheritedEntry(klass, *entry.interface);
    if (!entry.code || (inherited && inherited->code == entry.code))
      return;
    for (const Method &method : entry.interface->methods)
      if (method.dispatchIndex != Method::noDispatchIndex)
        visit(entry.code.get()[method.dispatchIndex], entry.method(method.dispatchIndex), true);
  });
}

std::vector<Method *> maximallySpecificMethods(const Class &klass, std::string_view name,
                                               std::string_view descriptor) {
  std::vector<Method *> methods;
  for (const Class *interface : interfacesOf(klass)) {
    Method *method = findVirtual(*interface, name, descriptor);
    if (!method ||
        std::ranges::any_of(methods, [&](Method *other) { return other->holder->isSubtypeOf(*interface); }))
      continue;
    std::erase_if(methods, [&](Method *other) { return interface->isSubtypeOf(*other->holder); });
    methods.push_back(method);
  }
  return methods;
}

Method *soleDefaultAmong(const std::vector<Method *> &methods) {
  auto isDefault = [](const Method *method) { return !method->isAbstract(); };
  return std::ranges::count_if(methods, isDefault) == 1 ? *std::ranges::find_if(methods, isDefault) : nullptr;
}

Method *findOverrider(const Class &receiver, Method &resolved) {
  auto overridesResolved = [&](const Method &candidate) {
    if (&candidate == &resolved || !isPackagePrivate(resolved.access))
      return true;
    OverrideChain chain(packageOf(*candidate.holder));
    for (const Class *between = candidate.holder->super; between && between != resolved.holder;
         between = between->super)
      if (const Method *namesake = findVirtual(*between, resolved.name, resolved.descriptor))
        chain.reaches(*namesake);
    return chain.reaches(resolved);
  };
  for (const Class *ancestor = &receiver; ancestor; ancestor = ancestor->super)
    if (Method *method = findVirtual(*ancestor, resolved.name, resolved.descriptor);
        method && overridesResolved(*method))
      return method;
  return nullptr;
}

Method *selectBySearch(const Class &receiver, Method &resolved) {
  Method *declared = findOverrider(receiver, resolved);
  if (!declared)
    return soleDefaultAmong(maximallySpecificMethods(receiver, resolved.name, resolved.descriptor));
  bool isIllegal = resolved.holder->isInterface() && !(declared->access & Access::Public);
  return declared->isAbstract() || isIllegal ? nullptr : declared;
}

} // namespace jaot
