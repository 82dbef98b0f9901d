// The build's half of RecordedClasses.h.
#include "runtime/boot/BootState.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/classfile/Names.h"
#include "runtime/classfile/StackEffects.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/invoke/Sites.h"
#include "runtime/profile/RecordedClasses.h"
#include "runtime/threads/Exceptions.h"

#include <algorithm>

namespace jaot {
namespace {

constinit KnownMethod newLoader("java/security/SecureClassLoader", "<init>", "(Ljava/lang/ClassLoader;)V");
constinit KnownClass classClass("java/lang/Class");

class Definer {
public:
  explicit Definer(const RecordedProfile &profile) : profile(profile) {}

  std::vector<Class *> run() {
    for (const auto &[name, recorded] : profile.classes)
      for (const std::string &used : recorded.uses)
        if (!profile.classes.contains(used) && isClassOrArrayName(used) && !used.starts_with('['))
          catchJava([&] { answer(recorded, loadClass(*builtInLoader(LoaderKind::Application), used)); });
    // A class can be defined once its supertypes are.
    while (std::ranges::count_if(profile.classes, [&](const auto &entry) { return define(entry.first); }) >
           0) {
    }
    std::vector<Class *> classes;
    for (const auto &[name, klass] : defined) {
      answerWithDefined(profile.classes.at(name));
      classes.push_back(klass);
    }
    for (Class *klass : classes)
      resolveArrays(*klass);
    return classes;
  }

private:
  Loader &standInFor(const RecordedClass &recorded) {
    Loader *&loader = standIns[recorded.loader];
    if (!loader)
      loader = &loaderOf(construct(newLoader, static_cast<Object *>(nullptr)));
    return *loader;
  }

  void answer(const RecordedClass &asker, Class &klass) {
    catchJava([&] { recordInitiatedClass(standInFor(asker), klass); });
  }

  void answerWithDefined(const RecordedClass &recorded) {
    for (const std::string &used : recorded.uses)
      if (auto found = defined.find(used); found != defined.end())
        answer(recorded, *found->second);
  }

  bool define(const std::string &name) {
    if (defined.contains(name))
      return false;
    const RecordedClass &recorded = profile.classes.at(name);
    answerWithDefined(recorded);
    Bytes bytes(reinterpret_cast<const uint8_t *>(recorded.bytes.data()), recorded.bytes.size());
    return !catchJava([&] { defined.emplace(name, &defineClass(standInFor(recorded), {.bytes = bytes})); });
  }

  static void resolveArrays(const Class &klass) {
    const ConstantPool &pool = klass.file().pool;
    for (uint16_t index = 1; index < pool.size(); ++index)
      if (pool.tag(index) == ConstantTag::Class && pool.text(index).starts_with('['))
        catchJava([&] { loadClass(*klass.loader, pool.text(index)); });
  }

  const RecordedProfile &profile;
  std::map<std::string, Loader *> standIns;
  std::map<std::string, Class *> defined;
};

template <class T>
CompactSpan<T> save(const std::vector<T> &values) {
  CompactSpan<T> saved = MetadataArena().allocateArray<T>(values.size());
  std::ranges::copy(values, saved.begin());
  return saved;
}

void addOnce(std::vector<Compact<Class>> &classes, Class *klass) {
  if (klass && !std::ranges::contains(classes, klass, &Compact<Class>::get))
    classes.emplace_back(klass);
}

bool isResolved(Method &method, const Instruction &instruction) {
  Class &holder = *method.holder;
  switch (holder.file().pool.tag(instruction.index)) {
  case ConstantTag::Class: return peekResolvedClass(holder, instruction.index);
  case ConstantTag::FieldRef: return peekResolvedField(method, instruction.index, instruction.opcode);
  case ConstantTag::MethodRef:
  case ConstantTag::InterfaceMethodRef:
    return peekResolvedMethod(holder, instruction.index, instruction.opcode);
  default: return false;
  }
}

void seal(Class &klass, RecordedClassEntry &entry) {
  std::vector<Compact<Class>> named;
  forEachNameIn(klass,
                [&](std::string_view name) { addOnce(named, findInitiatedClass(*klass.loader, name)); });

  std::vector<Compact<Class>> generated;
  std::vector<RecordedClassEntry::Resolution> resolutions;
  std::vector<bool> isListed(klass.file().pool.size());
  for (Method &method : klass.methods) {
    const Code *code = method.isCompiled ? method.bytecode() : nullptr;
    for (uint32_t offset = 0; code && offset < code->bytes.size();) {
      Instruction instruction = decodeInstruction(code->bytes, offset);
      offset = instruction.next;
      if (instruction.opcode == Opcode::InvokeDynamic) {
        if (std::optional<LinkedCall> linked = peekLinkedCall(method, instruction.offset))
          addOnce(generated, linked->target->holder);
      } else if (infoOf(instruction.opcode).flow == Flow::MayThrow && !isListed[instruction.index] &&
                 isResolved(method, instruction)) {
        isListed[instruction.index] = true;
        resolutions.push_back({&method, instruction.index, instruction.opcode});
      }
    }
  }
  entry.klass = &klass;
  entry.named = save(named);
  entry.generated = save(generated);
  entry.resolutions = save(resolutions);
  entry.code = save(std::vector<CodeAddress>(klass.methods.size()));
  entry.wasInitialized = klass.isInitialized();
}

} // namespace

// The constructor is protected, so a program can only have instances of subclasses.
bool isStandIn(const Loader &loader) {
  return !loader.isBuiltIn() && !loader.canUnload && classLoaderOf(loader)->klass == newLoader.get().holder;
}

void forEachNameIn(const Class &klass, FunctionRef<void(std::string_view)> visit) {
  const ConstantPool &pool = klass.file().pool;
  for (uint16_t index = 1; index < pool.size(); ++index) {
    if (pool.tag(index) == ConstantTag::Class && !pool.text(index).starts_with('['))
      visit(pool.text(index));
    if (pool.tag(index) != ConstantTag::Utf8)
      continue;
    // Any text may be a descriptor. The first L of each of its parts begins a name.
    std::string_view rest = pool.utf8(index);
    for (size_t end = 0; (end = rest.find(';')) != std::string_view::npos; rest.remove_prefix(end + 1))
      if (size_t start = rest.substr(0, end).find('L'); start + 1 < end && start != std::string_view::npos)
        if (std::string_view name = rest.substr(start + 1, end - start - 1); !name.starts_with('['))
          visit(name);
  }
}

std::vector<Class *> defineRecordedClasses(const RecordedProfile &profile) {
  if (profile.classes.empty())
    return {};
  for (const char *setAtAdoption : {"classLoader", "protectionDomain"})
    classClass.get().findField(setAtAdoption)->isLate = true;
  return Definer(profile).run();
}

void sealRecordedClasses(std::span<Class *const> classes) {
  if (classes.empty())
    return;
  std::vector<Class *> sorted(classes.begin(), classes.end());
  std::ranges::sort(sorted);
  auto &table = *new (allocateMetadata(sizeof(RecordedClassTable)))
                    RecordedClassTable{MetadataArena().allocateArray<RecordedClassEntry>(sorted.size())};
  for (uint32_t index = 0; index < sorted.size(); ++index)
    seal(*sorted[index], table.entries[index]);
  bootState().recordedClasses = &table;
}

} // namespace jaot
