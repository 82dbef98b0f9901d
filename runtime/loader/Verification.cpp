#include "runtime/loader/Verification.h"

#include "runtime/loader/Access.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Resolution.h"
#include "runtime/threads/Exceptions.h"
#include "runtime/verifier/Verifier.h"

namespace jaot {
namespace {

/// Loads the same classes as HotSpot's verifier, since a missing one is an error that programs can see.
class LoadedHierarchy final : public ClassHierarchy {
public:
  explicit LoadedHierarchy(Class &verified) : verified(verified), ownName(verified.file().name()) {}

  bool isInterface(std::string_view name) override { return load(name).isInterface(); }

  bool isSubclass(std::string_view name, std::string_view ancestor) override {
    return load(name).isSubtypeOf(load(ancestor));
  }

  bool isProtectedElsewhere(std::string_view referenced, std::string_view name,
                            std::string_view descriptor) override {
    Class *ancestor = verified.super;
    while (ancestor && ancestor->name != referenced)
      ancestor = ancestor->super;
    if (!ancestor)
      return false;
    return descriptor.starts_with('(') ? isProtectedElsewhere(lookUpMethod(*ancestor, name, descriptor))
                                       : isProtectedElsewhere(lookUpField(*ancestor, name, descriptor));
  }

private:
  /// A hidden class goes by a name that no loader knows.
  Class &load(std::string_view name) const {
    return name == ownName ? verified : loadClass(*verified.loader, name);
  }

  template <class Member>
  bool isProtectedElsewhere(const Member *member) const {
    return member && (member->access & Access::Protected) && !inSamePackage(*member->holder, verified);
  }

  Class &verified;
  std::string_view ownName;
};

} // namespace

void verify(Class &klass) {
  if (klass.isTrusted || klass.loader->kind == LoaderKind::Bootstrap ||
      (klass.inStore && klass.module->isJdk))
    return;
  LoadedHierarchy hierarchy(klass);
  raisingFormatFailures([&] { verifyClass(klass.file(), hierarchy); });
}

void raisingFormatFailures(FunctionRef<void()> action) {
  ClassFormatFailure failure;
  try {
    action();
    return;
  } catch (ClassFormatFailure &caught) {
    failure = std::move(caught);
  }
  raise(failure.errorClass, failure.message);
}

} // namespace jaot
