#include "jni/References.h"

#include "jni/Entry.h"
#include "runtime/support/Fatal.h"

#include <sys/mman.h>

namespace jaot::jni {

LocalTable::LocalTable() {
  void *memory = mmap(nullptr, capacity * sizeof(LocalSlot), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED)
    fatal("no address space is left for a thread's JNI local references");
  madvise(memory, capacity * sizeof(LocalSlot), MADV_NOHUGEPAGE);
  bottom = top = static_cast<LocalSlot *>(memory);
  call = {top, top, nullptr};
}

LocalTable::~LocalTable() { munmap(bottom, capacity * sizeof(LocalSlot)); }

void LocalTable::overflow() {
  fatal(concat("a thread has ", capacity, " JNI local references; its native code must call DeleteLocalRef"));
}

void LocalTable::remove(LocalSlot &slot) {
  if (!isLive(slot))
    return;
  // A slot of an outer frame is not reused, since popping this frame would not free it.
  bool isReusable = &slot >= call.frameBase;
  slot = LocalSlot::linkTo(isReusable ? std::exchange(call.freeList, &slot) : nullptr);
}

void LocalTable::pushFrame() {
  *grow() = LocalSlot::linkTo(call.frameBase);
  *grow() = LocalSlot::linkTo(call.freeList);
  call.frameBase = top;
  call.freeList = nullptr;
}

void LocalTable::popFrame() {
  if (call.frameBase == call.base)
    return;
  top = call.frameBase - 2;
  call.frameBase = top[0].link();
  call.freeList = top[1].link();
}

void LocalTable::visit(FunctionRef<void(Object *&)> visitor) {
  for (LocalSlot *slot = bottom; slot != top; ++slot)
    if (!slot->isLink())
      visitor(slot->object);
}

namespace {

constexpr jint mostEnsuredReferences = 65536; // HotSpot's limit, which a caller can tell by the result.

template <ReferenceTag Tag>
jobject newGlobal(Object *object) {
  if (!object)
    return nullptr;
  Handle handle = Handle::make(object, Tag == ReferenceTag::Weak ? HandleKind::Weak : HandleKind::Strong);
  return recordIfChecking(makeReference(handle.slot, Tag));
}

template <ReferenceTag Tag>
void deleteReference(jobject reference) {
  if (reference && vmOptions().checkJni) [[unlikely]]
    checkDeletion(reference, Tag);
  if (tagOf(reference) != Tag)
    return;
  if constexpr (Tag == ReferenceTag::Local)
    JniThread::current().locals.remove(*slotOf<LocalSlot>(reference));
  else
    Handle{slotOf<Ref>(reference)}.release();
}

jobjectRefType referenceType(jobject reference) {
  if (!reference || (vmOptions().checkJni && !isLiveReference(reference)))
    return JNIInvalidRefType;
  if (tagOf(reference) == ReferenceTag::Global)
    return JNIGlobalRefType;
  return tagOf(reference) == ReferenceTag::Weak ? JNIWeakGlobalRefType : JNILocalRefType;
}

jint ensureCapacity(jint count) {
  bool fits = count >= 0 && count <= mostEnsuredReferences && JniThread::current().locals.hasRoomFor(count);
  return fits ? JNI_OK : JNI_ERR;
}

jint pushFrame(jint count) {
  if (ensureCapacity(count) != JNI_OK)
    return JNI_ERR;
  JniThread::current().locals.pushFrame();
  Thread::current().hasJniLocals = true;
  return JNI_OK;
}

Object *popFrame(Object *result) {
  JniThread::current().locals.popFrame();
  return result;
}

} // namespace

void defineReferenceFunctions(FunctionTable &table) {
  JAOT_JNI(NewLocalRef, Leaf, [](Object *object) { return object; });
  JAOT_JNI(NewGlobalRef, Leaf, newGlobal<ReferenceTag::Global>);
  JAOT_JNI(NewWeakGlobalRef, Leaf, newGlobal<ReferenceTag::Weak>);
  JAOT_JNI(DeleteLocalRef, Leaf, deleteReference<ReferenceTag::Local>);
  JAOT_JNI(DeleteGlobalRef, Leaf, deleteReference<ReferenceTag::Global>);
  JAOT_JNI(DeleteWeakGlobalRef, Leaf, deleteReference<ReferenceTag::Weak>);
  JAOT_JNI(GetObjectRefType, Leaf, referenceType);
  JAOT_JNI(IsSameObject, Pinned, [](Object *first, Object *second) { return first == second; });
  JAOT_JNI(EnsureLocalCapacity, Pinned, ensureCapacity);
  JAOT_JNI(PushLocalFrame, Leaf, pushFrame);
  JAOT_JNI(PopLocalFrame, Leaf, popFrame);
}

} // namespace jaot::jni
