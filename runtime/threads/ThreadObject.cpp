#include "runtime/threads/ThreadObject.h"

#include "runtime/heap/Strings.h"

namespace jaot {
namespace {

constinit KnownField<jlong> vmThreadField("java/lang/Thread", "eetop");
constinit KnownField<jlong> idField("java/lang/Thread", "tid");
constinit KnownField<String *> nameField("java/lang/Thread", "name");
constinit KnownField<jboolean> interruptedField("java/lang/Thread", "interrupted");
constinit KnownField<Object *> parkBlockerField("java/lang/Thread", "parkBlocker");
constinit KnownField<Object *> holderField("java/lang/Thread", "holder");
constinit KnownField<jint> statusField("java/lang/Thread$FieldHolder", "threadStatus");
constinit KnownField<jboolean> daemonField("java/lang/Thread$FieldHolder", "daemon");
constinit KnownField<jint> priorityField("java/lang/Thread$FieldHolder", "priority");
constinit KnownField<jlong> stackSizeField("java/lang/Thread$FieldHolder", "stackSize");

} // namespace

Object &ThreadObject::holder() const { return *holderField.get(object); }

PlatformThread *ThreadObject::vmThread() const {
  return reinterpret_cast<PlatformThread *>(volatileField(vmThreadField, object).load());
}

void ThreadObject::setVmThread(PlatformThread *thread) const {
  volatileField(vmThreadField, object) = reinterpret_cast<jlong>(thread);
}

ThreadStatus ThreadObject::status() const { return static_cast<ThreadStatus>(statusField.get(holder())); }

void ThreadObject::setStatus(ThreadStatus status) const {
  // A thread that is attaching can block before its constructor has run.
  if (holderField.get(object))
    volatileField(statusField, holder()).store(static_cast<jint>(status), std::memory_order_release);
}

bool ThreadObject::isDaemon() const { return daemonField.get(holder()); }
void ThreadObject::setDaemon(bool isDaemon) const { daemonField.set(holder(), isDaemon); }
jint ThreadObject::priority() const { return priorityField.get(holder()); }
jlong ThreadObject::requestedStackSize() const { return stackSizeField.get(holder()); }

std::string ThreadObject::name() const { return toUtf8(*nameField.get(object)); }
jlong ThreadObject::id() const { return idField.get(object); }
Object *ThreadObject::parkBlocker() const { return parkBlockerField.get(object); }
bool ThreadObject::isInterrupted() const { return volatileField(interruptedField, object); }

bool ThreadObject::takeInterrupt() const {
  return isInterrupted() && volatileField(interruptedField, object).exchange(false);
}

void ThreadStatusScope::show(ThreadStatus status) {
  PlatformThread &thread = PlatformThread::current();
  if (status != ThreadStatus::Runnable)
    ++(status == ThreadStatus::Blocked ? thread.blockedCount : thread.waitedCount);
  if (thread.platformThread)
    ThreadObject(*thread.platformThread).setStatus(status);
}

} // namespace jaot
