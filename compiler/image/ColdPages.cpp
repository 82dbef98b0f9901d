#include "compiler/image/ColdPages.h"

#include "compiler/analysis/MethodTraits.h"
#include "runtime/boot/BootState.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/heap/Shape.h"
#include "runtime/heap/Strings.h"
#include "runtime/loader/Dispatch.h"
#include "runtime/loader/Loading.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/STLExtras.h>

namespace jaot {
namespace {

using layout::pageSize;

/// Each stretch splits a mapping in two, which costs every run a few microseconds.
constexpr size_t shortestStretch = 64 << 10;
/// Many kernels refuse an executable with more than a page of program headers, which is 73.
constexpr size_t mostStretches = 48;

unsigned pageOf(uintptr_t address) { return (address - layout::snapshotMetadata) / pageSize; }
uintptr_t startOf(size_t page) { return layout::snapshotMetadata + page * pageSize; }

class WarmPages {
public:
  /// Starts with the VM's tables, which are read all over: what the names of members leave of their region.
  WarmPages() {
    pages.set(0, pageOf(layout::snapshotClasses));
    auto clearNamesOf = [&](const auto &member) {
      for (Symbol name : {member.name, member.descriptor})
        pages.reset(pageOf(reinterpret_cast<uintptr_t>(name.data())));
    };
    forEachClass([&](Class &klass) {
      llvm::for_each(klass.methods, clearNamesOf);
      llvm::for_each(klass.fields, clearNamesOf);
    });
    // Unpacking reads these.
    pages.set(0);
    add(&bootState(), sizeof(BootState));
  }

  void addClass(const Class *klass) {
    if (!klass || !classes.insert(klass).second)
      return;
    add(klass, sizeof(Class) + klass->vtable.size() * sizeof(CodeAddress));
    add(klass->name.data(), klass->name.view().size());
    add(klass->referenceRuns.begin(), klass->referenceRuns.size() * sizeof(ReferenceRun));
    forEachInterface(*klass, [&](const InterfaceEntry &entry) {
      add(&entry, sizeof entry);
      add(entry.code, sizeof(CodeAddress));
      addClass(entry.interface);
    });
    addClass(klass->super);
    addObject(klass->mirror());
    for (const Field &field : klass->fields)
      if (field.isStatic())
        addObject(field.staticBase());
  }

  void addObject(const Object *object) {
    if (!object)
      return;
    add(object, gc::objectSize(*object));
    addClass(object->klass);
  }

  void addMethod(Method &method) {
    add(&method, sizeof method);
    addClass(method.holder);
    forEachInstruction(method,
                       [&](const Instruction &instruction) { addOperand(*method.holder, instruction); });
  }

  llvm::BitVector pages{pageOf(layout::snapshotEnd)};

private:
  void add(const void *start, size_t size) {
    if (auto address = reinterpret_cast<uintptr_t>(start); size && layout::inSnapshot(address))
      pages.set(pageOf(address), pageOf(address + size - 1) + 1);
  }

  void addOperand(Class &holder, const Instruction &instruction) {
    const ConstantPool &pool = holder.file().pool;
    if (instruction.opcode == Opcode::Ldc && pool.tag(instruction.index) == ConstantTag::String)
      addObject(findSnapshotString(pool.text(instruction.index)));
  }

  llvm::DenseSet<const Class *> classes;
};

} // namespace

std::vector<Stretch> findColdStretches(const PackUse &use) {
  // Foreign code would have it all unpacked at once.
  if (use.openness == Openness::Extensible || use.loadsForeignCode)
    return {};
  WarmPages warm;
  for (Method *method : use.reached.methods.keys())
    warm.addMethod(*method);
  for (const Class *klass : use.reached.instantiated.keys())
    warm.addClass(klass);
  for (const Object *object : use.readObjects)
    warm.addObject(object);

  std::vector<Stretch> cold;
  for (std::span<const uint8_t> region : snapshotBytes()) {
    auto start = reinterpret_cast<uintptr_t>(region.data());
    unsigned last = pageOf(start + region.size() - 1);
    warm.pages.set(last);
    for (unsigned page = pageOf(start), next = 0; page < last; page = next)
      if (next = warm.pages.find_next(page); startOf(next) - startOf(page + 1) >= shortestStretch)
        cold.push_back({startOf(page + 1), startOf(next)});
  }
  llvm::sort(cold, [](Stretch left, Stretch right) {
    return std::pair(left.size(), left) > std::pair(right.size(), right);
  });
  cold.resize(std::min(cold.size(), mostStretches));
  llvm::sort(cold);
  return cold;
}

} // namespace jaot
