// The natives of java.lang.invoke, but for those on member names (invoke/MemberNames.cpp).
#include "runtime/natives/Native.h"

namespace jaot {
namespace {

constinit KnownField<Object *> callSiteTarget("java/lang/invoke/CallSite", "target");

// No compiled code assumes a mutable site's target, so there is nothing to invalidate.
void setTarget(Object *site, Object *target) { callSiteTarget.set(nonNull(site), target); }

void setTargetVolatile(Object *site, Object *target) {
  setTarget(site, target);
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

void copyOutBootstrapArguments(Object *, Object *, jint, jint, Object *, jint, jboolean, Object *) {
  raise("java/lang/InternalError", "this VM always hands a bootstrap method its arguments");
}

/// The JDK's assertions compare the constants that the VM lists with their own; this VM lists none.
jint getNamedConstant(jint, Object *) { return 0; }

} // namespace

JAOT_NATIVES("java/lang/invoke/MethodHandleNatives", native<setTarget>("setCallSiteTargetNormal"),
             native<setTargetVolatile>("setCallSiteTargetVolatile"),
             native<copyOutBootstrapArguments>("copyOutBootstrapArguments"),
             native<getNamedConstant>("getNamedCon"));

} // namespace jaot
