#include "runtime/loader/Constraints.h"

#include "runtime/classfile/Descriptors.h"
#include "runtime/loader/BuiltInLoaders.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Messages.h"
#include "runtime/threads/Exceptions.h"

#include <map>
#include <memory>

namespace jaot {
namespace {

/// The loaders that must agree on one name form a tree, whose root knows the class once any of them does.
struct Agreement {
  std::shared_ptr<Agreement> mergedInto;
  Class *klass = nullptr;
};

using Key = std::pair<const Loader *, std::string>;
using Agreements = std::map<Key, std::shared_ptr<Agreement>>;

constinit Agreements *agreements = nullptr;

/// The built-in loaders count as one.
Key keyOf(const Loader &loader, std::string_view name) {
  return {loader.isBuiltIn() ? &bootLoader() : &loader, std::string(name)};
}

const std::shared_ptr<Agreement> &rootOf(std::shared_ptr<Agreement> &agreement) {
  while (agreement->mergedInto)
    agreement = std::shared_ptr(agreement->mergedInto);
  return agreement;
}

Class *loadedBy(const Loader &loader, std::string_view name) {
  return loader.isBuiltIn() ? findAmongBuiltInLoaders(name) : loader.classes.find(name);
}

const std::shared_ptr<Agreement> &agreementOf(const Loader &loader, std::string_view name) {
  if (!agreements)
    agreements = new Agreements;
  std::shared_ptr<Agreement> &agreement = (*agreements)[keyOf(loader, name)];
  if (!agreement)
    agreement = std::make_shared<Agreement>(Agreement{.klass = loadedBy(loader, name)});
  return rootOf(agreement);
}

bool imposeConstraint(std::string_view name, Loader &first, Loader &second) {
  // Only the JDK's loaders can define these.
  if (name.starts_with("java/"))
    return true;
  std::lock_guard lock(loaderMutex);
  if (Class *known = loadedBy(first, name); known && known == loadedBy(second, name))
    return true;
  std::shared_ptr<Agreement> kept = agreementOf(first, name);
  std::shared_ptr<Agreement> merged = agreementOf(second, name);
  if (kept == merged)
    return true;
  if (kept->klass && merged->klass && kept->klass != merged->klass)
    return false;
  // The larger stays the root, so that a lasting loader's agreement does not trail a chain of dead ones.
  if (kept.use_count() < merged.use_count())
    std::swap(kept, merged);
  if (!kept->klass)
    kept->klass = merged->klass;
  merged->mergedInto = kept;
  return true;
}

} // namespace

bool needsConstraints(const Loader &first, const Loader &second) {
  return &first != &second && !(first.isBuiltIn() && second.isBuiltIn());
}

std::optional<std::string_view> imposeConstraints(std::string_view descriptor, Loader &first,
                                                  Loader &second) {
  if (!needsConstraints(first, second))
    return std::nullopt;
  std::optional<std::string_view> violated;
  auto impose = [&](std::string_view type) {
    type.remove_prefix(type.find_first_not_of('['));
    if (!violated && type.starts_with('L') && !imposeConstraint(classNameOf(type), first, second))
      violated = classNameOf(type);
  };
  impose(descriptor.starts_with('(') ? forEachParameter(descriptor, impose) : descriptor);
  return violated;
}

const Class *applyConstraints(Loader &loader, Class &klass) {
  if (!agreements)
    return &klass;
  auto found = agreements->find(keyOf(loader, klass.name));
  if (found == agreements->end())
    return &klass;
  Agreement &agreement = *rootOf(found->second);
  if (!agreement.klass)
    agreement.klass = &klass;
  return agreement.klass;
}

void raiseConstraintViolation(const Loader &loader, const Class &wanted, const Class &required) {
  raise("java/lang/LinkageError", "loader constraint violation: loader ", describeLoader(loader),
        " wants to load ", describeKind(wanted), ' ', wanted.externalName(), ". A different ",
        describeKind(required), " with the same name was previously loaded by ",
        describeLoader(*required.loader), ". (", describeOrigin(required, true), ')');
}

void dropDeadConstraints() {
  if (!agreements)
    return;
  std::erase_if(*agreements, [](const auto &entry) {
    const Loader &loader = *entry.first.first;
    return loader.canUnload && !classLoaderOf(loader);
  });
  for (auto &[key, agreement] : *agreements)
    if (Agreement &root = *rootOf(agreement); root.klass && !root.klass->mirror())
      root.klass = nullptr;
}

} // namespace jaot
