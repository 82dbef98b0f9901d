// The natives of java.lang.ref.
#include "runtime/heap/References.h"
#include "runtime/natives/Native.h"

#include <utility>

namespace jaot {

namespace {

constinit KnownField<Object *> referent{"java/lang/ref/Reference", "referent"};

// Collections stop the world, so a referent is read and cleared like any field.
bool refersTo(Object *reference, Object *object) { return referent.get(*reference) == object; }
void clear(Object *reference) { referent.set(*reference, nullptr); }

} // namespace

JAOT_NATIVES(
    "java/lang/ref/Reference", native<refersTo>("refersTo0"), native<clear>("clear0"),
    native<[] { return std::exchange(gc::pendingReferences, {}).get(); }>("getAndClearReferencePendingList"),
    native<[] { return gc::pendingReferences.bits != 0; }>("hasReferencePendingList"),
    native<gc::waitForPendingReferences>("waitForReferencePendingList"));

JAOT_NATIVES("java/lang/ref/PhantomReference", native<refersTo>("refersTo0"), native<clear>("clear0"));

// reportComplete feeds the flight recorder, which this VM does not have.
JAOT_NATIVES("java/lang/ref/Finalizer", native<[] { return true; }>("isFinalizationEnabled"),
             native<[](Object *) {}>("reportComplete"));

} // namespace jaot
