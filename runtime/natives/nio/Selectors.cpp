// What selectors and pollers are made of: epoll, poll, and the pipes and event counters that wake them.
#include "runtime/natives/nio/IoStatus.h"

#include <algorithm>
#include <climits>
#include <fcntl.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

namespace jaot {
namespace {

/// Returns errno, or zero.
jint control(jint epoll, jint operation, jint fd, jint events) {
  epoll_event event{.events = static_cast<uint32_t>(events), .data = {.fd = fd}};
  return epoll_ctl(epoll, operation, fd, &event) == -1 ? errno : 0;
}

jint waitForEvents(jint epoll, jlong events, jint capacity, jint timeout) {
  return static_cast<jint>(
      ioCall([&] { return epoll_wait(epoll, pointerAt<epoll_event>(events), capacity, timeout); }));
}

jint pollAll(jlong entries, jint count, jint timeout) {
  return static_cast<jint>(ioCall([&] { return poll(pointerAt<pollfd>(entries), count, timeout); }));
}

template <class Number>
jint writeNumber(jint fd, Number value) {
  return static_cast<jint>(ioCall([&] { return write(fd, &value, sizeof value); }));
}

/// The reading end goes in the upper half.
jlong makePipe(bool isBlocking) {
  int ends[2];
  orRaise(pipe2(ends, isBlocking ? 0 : O_NONBLOCK));
  return jlong{ends[0]} << 32 | ends[1];
}

jint discard(jint fd, size_t limit) {
  char bytes[64];
  jlong count = ioCall([&] { return read(fd, bytes, std::min(limit, sizeof bytes)); });
  return count == IoStatus::Unavailable ? 0 : static_cast<jint>(count);
}

bool drain(jint fd) {
  bool drainedAny = false;
  while (jint count = discard(fd, SIZE_MAX))
    drainedAny |= count > 0;
  return drainedAny;
}

jint descriptorLimit() {
  rlimit limit;
  orRaise(getrlimit(RLIMIT_NOFILE, &limit));
  return static_cast<jint>(std::min<rlim_t>(limit.rlim_max, INT_MAX));
}

} // namespace

JAOT_NATIVES("sun/nio/ch/EPoll", native<constant<jint{sizeof(epoll_event)}>>("eventSize"),
             native<constant<jint{offsetof(epoll_event, events)}>>("eventsOffset"),
             native<constant<jint{offsetof(epoll_event, data)}>>("dataOffset"),
             native<[] { return orRaise(epoll_create1(EPOLL_CLOEXEC)); }>("create"), native<control>("ctl"),
             native<waitForEvents>("wait"));

JAOT_NATIVES("sun/nio/ch/PollSelectorImpl", native<pollAll>("poll"));

JAOT_NATIVES("sun/nio/ch/EventFD", native<[] { return orRaise(eventfd(0, 0)); }>("eventfd0"),
             native<[](jint fd) { return writeNumber<uint64_t>(fd, 1); }>("set0"));

JAOT_NATIVES(
    "sun/nio/ch/IOUtil", native<makePipe>("makePipe"), native<writeNumber<jbyte>>("write1"),
    native<drain>("drain"), native<[](jint fd) { return discard(fd, 1); }>("drain1"),
    native<[](Object *descriptor, bool isBlocking) { orRaise(setBlocking(fdOf(descriptor), isBlocking)); }>(
        "configureBlocking"),
    native<fdOf>("fdVal"),
    native<[](Object *descriptor, jint fd) { descriptorNumber.set(nonNull(descriptor), fd); }>("setfdVal"),
    native<descriptorLimit>("fdLimit"), native<constant<IOV_MAX>>("iovMax"),
    native<constant<jlong{INT_MAX}>>("writevMax"));

} // namespace jaot
