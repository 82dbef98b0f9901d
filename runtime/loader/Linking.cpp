// Linking (JVMS 5.4). Preparation is done at loading, which leaves verification and loader constraints.
#include "runtime/loader/Constraints.h"
#include "runtime/loader/Dispatch.h"
#include "runtime/loader/Loader.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Verification.h"
#include "runtime/threads/Exceptions.h"

namespace jaot {
namespace {

std::string describeDisagreement(std::string_view type, const Class &first, const Class &second) {
  return concat(" have different Class objects for the type ", withDots(type), " used in the signature (",
                describeOrigin(first, true), "; ", describeOrigin(second, true), ')');
}

void constrainOverrides(const Class &klass) {
  for (const VtablePlan::Override &entry :
       planVtable(klass.file(), klass.name, *klass.loader, klass.super).overrides) {
    const Method &method = klass.methods[entry.method];
    const Class &ancestor = *entry.overridden->holder;
    if (std::optional type = imposeConstraints(method.descriptor, *klass.loader, *ancestor.loader))
      raise("java/lang/LinkageError", "loader constraint violation for class ", klass.externalName(),
            ": when selecting overriding method '", method.externalName(), "' the class loader ",
            describeLoader(*klass.loader), " of the selected method's type ", klass.externalName(),
            ", and the class loader ", describeLoader(*ancestor.loader), " for its super type ",
            ancestor.externalName(), describeDisagreement(*type, klass, ancestor));
  }
}

void constrainImplementations(const Class &klass, const Class &interface) {
  for (Method &method : interface.methods) {
    const Method *selected =
        method.dispatchIndex == Method::noDispatchIndex ? nullptr : selectBySearch(klass, method);
    if (!selected)
      continue;
    const Class &holder = *selected->holder;
    if (std::optional type = imposeConstraints(method.descriptor, *holder.loader, *interface.loader))
      raise("java/lang/LinkageError",
            "loader constraint violation in interface itable initialization for class ", klass.externalName(),
            ": when selecting method '", method.externalName(), "' the class loader ",
            describeLoader(*interface.loader), " for super interface ", interface.externalName(),
            ", and the class loader ", describeLoader(*holder.loader), " of the selected method's ",
            describeKind(holder), ", ", holder.externalName(),
            describeDisagreement(*type, interface, holder));
  }
}

/// JVMS 5.4.2. A built-in loader's classes have no supertype from any other kind of loader.
void imposeInheritanceConstraints(const Class &klass) {
  if (klass.loader->isBuiltIn() || klass.isInterface())
    return;
  constrainOverrides(klass);
  forEachInterface(klass,
                   [&](const InterfaceEntry &entry) { constrainImplementations(klass, *entry.interface); });
}

} // namespace

// Each step gives the same result when done again, so threads need not wait for each other, and a failure
// need not be remembered.
void linkClass(Class &klass) {
  ClassState state = klass.state.load(std::memory_order_acquire);
  if (state != ClassState::Loaded)
    return;
  checkStackLimit();
  if (klass.super)
    linkClass(*klass.super);
  for (Class *interface : klass.interfaces)
    linkClass(*interface);
  verify(klass);
  imposeInheritanceConstraints(klass);
  klass.state.compare_exchange_strong(state, ClassState::Linked);
}

} // namespace jaot
