#include "runtime/loader/Class.h"

#include "runtime/interpreter/Interpreter.h"
#include "runtime/loader/LoadedFile.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Messages.h"
#include "runtime/store/Store.h"
#include "runtime/support/Concat.h"
#include "runtime/support/Fatal.h"

#include <utility>

namespace jaot {
namespace {

template <class Member>
Member *findMember(CompactSpan<Member> members, std::string_view name, std::string_view descriptor) {
  for (Member &member : members)
    if (member.name == name && (descriptor.empty() || member.descriptor == descriptor))
      return &member;
  return nullptr;
}

std::vector<uint8_t> bytesOf(const Class &klass) {
  if (!klass.inStore)
    return unpackWhole(klass.name, {klass.keptBytes.begin(), klass.keptBytes.end()});
  std::optional<std::vector<uint8_t>> stored = findStoredClass(klass.name, klass.module->isJdk);
  if (!stored)
    fatal(concat("the class store lacks ", klass.name));
  return std::move(*stored);
}

} // namespace

uint32_t Method::index() const { return static_cast<uint32_t>(this - holder->methods.begin()); }

const Code *Method::bytecode() const {
  return isAbstract() || isNative() ? nullptr : &holder->file().methods[index()].code;
}

std::string Method::externalName() const { return describeMethod(holder, name, descriptor); }

const Class &Class::elementClass() const {
  const Class *element = this;
  while (element->component)
    element = element->component;
  return *element;
}

bool Class::isJdk() const { return loader->kind <= LoaderKind::Platform; }

bool Class::isSecondarySubtypeOf(const Class &other) const {
  switch (other.kind) {
  case ClassKind::Interface: return interfaceEntry(other).interface == &other;
  case ClassKind::ObjectArray:
    return kind == ClassKind::ObjectArray && component->isSubtypeOf(*other.component);
  case ClassKind::Instance:
    for (const Class *ancestor = super; ancestor; ancestor = ancestor->super)
      if (ancestor == &other)
        return true;
    return false;
  case ClassKind::PrimitiveArray:
  case ClassKind::Primitive: return false;
  }
  std::unreachable();
}

Field *Class::findField(std::string_view fieldName, std::string_view descriptor) const {
  return findMember(fields, fieldName, descriptor);
}

Method *Class::findMethod(std::string_view methodName, std::string_view descriptor) const {
  return findMember(methods, methodName, descriptor);
}

const ClassFile &Class::file() const {
  ClassFile *known = parsedFile.load(std::memory_order_acquire);
  if (known) [[likely]]
    return *known;
  auto parsed = std::make_unique<LoadedFile>(std::move(*parseClassFile(bytesOf(*this), true)));
  return self->parsedFile.compare_exchange_strong(known, parsed.get()) ? *parsed.release() : *known;
}

std::string Class::externalName() const {
  std::string external = withDots(name);
  if (elementClass().isHidden)
    external[external.rfind('+')] = '/';
  return external;
}

LoadedFile &loadedFileOf(const Class &klass) {
  return static_cast<LoadedFile &>(const_cast<ClassFile &>(klass.file()));
}

void releaseProcessState(Class &klass) {
  if (klass.interpreterCache)
    releaseInterpreterCache(klass);
  if (klass.parsedFile)
    delete static_cast<LoadedFile *>(klass.parsedFile.exchange(nullptr));
}

void detachClassesFromProcess() {
  forEachClass([](Class &klass) {
    releaseProcessState(klass);
    for (Method &method : klass.methods)
      if (method.nativeCode)
        method.nativeCode = nullptr;
  });
}

} // namespace jaot
