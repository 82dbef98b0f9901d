#include "runtime/natives/nio/UnixException.h"

#include <poll.h>
#include <sys/inotify.h>
#include <sys/socket.h>

namespace jaot {
namespace {

IntArray *eventOffsets() {
  return newIntArray({offsetof(inotify_event, wd), offsetof(inotify_event, mask),
                      offsetof(inotify_event, cookie), offsetof(inotify_event, len),
                      offsetof(inotify_event, name)});
}

jint addWatch(jint fd, jlong path, jint mask) {
  return unixCall([&] { return inotify_add_watch(fd, textAt(path), mask); });
}

void removeWatch(jint fd, jint watch) {
  unixCall([&] { return inotify_rm_watch(fd, watch); });
}

void configureBlocking(jint fd, bool isBlocking) {
  unixCall([&] { return setBlocking(fd, isBlocking); });
}

void makeSocketPair(IntArray *ends) {
  unixCall([&] { return socketpair(AF_UNIX, SOCK_STREAM, 0, ends->data()); });
}

jint waitForEither(jint first, jint second) {
  pollfd entries[] = {{.fd = first, .events = POLLIN}, {.fd = second, .events = POLLIN}};
  return unixCall([&] { return poll(entries, 2, -1); });
}

} // namespace

JAOT_NATIVES("sun/nio/fs/LinuxWatchService", native<constant<jint{sizeof(inotify_event)}>>("eventSize"),
             native<eventOffsets>("eventOffsets"),
             native<[] { return unixCall(inotify_init); }>("inotifyInit"),
             native<addWatch>("inotifyAddWatch"), native<removeWatch>("inotifyRmWatch"),
             native<configureBlocking>("configureBlocking"), native<makeSocketPair>("socketpair"),
             native<waitForEither>("poll"));

} // namespace jaot
