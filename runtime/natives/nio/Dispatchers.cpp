// Reading, writing and closing for the three kinds of channel, which differ only in their exceptions.
#include "runtime/natives/nio/IoStatus.h"

#include <csignal>
#include <pthread.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

namespace jaot {
namespace {

void raiseFileError() { raiseErrno(ioException); }

void raiseStreamReadError() {
  if (errno == ECONNRESET)
    raise("sun/net/ConnectionResetException", "Connection reset");
  raiseErrno(ioException);
}

void raiseDatagramError() {
  if (errno == ECONNREFUSED)
    raise("java/net/PortUnreachableException");
  raiseErrno(ioException);
}

/// `Buffer` is void for plain bytes and iovec for a list of buffers.
template <class Result, auto Call, class Buffer, auto Fail, bool IsRead>
Result transfer(Object *descriptor, jlong address, jint count) {
  int fd = fdOf(descriptor);
  jlong result = ioCall([&] { return Call(fd, pointerAt<Buffer>(address), count); }, Fail);
  return static_cast<Result>(IsRead ? endOfFileIfZero(result) : result);
}

template <auto FailRead, auto FailWrite = FailRead>
struct Dispatcher {
  static constexpr auto readBytes = transfer<jint, read, void, FailRead, true>;
  static constexpr auto readBuffers = transfer<jlong, readv, iovec, FailRead, true>;
  static constexpr auto writeBytes = transfer<jint, write, void, FailWrite, false>;
  static constexpr auto writeBuffers = transfer<jlong, writev, iovec, FailWrite, false>;
};
using Files = Dispatcher<raiseFileError>;
using Streams = Dispatcher<raiseStreamReadError, raiseFileError>;
using Datagrams = Dispatcher<raiseDatagramError>;

void closeIfOpen(jint fd) {
  if (fd != -1)
    orRaise(closeDescriptor(fd));
}

// Closing a channel that other threads are blocked on takes two steps. Its descriptor is first made to name a
// dead socket, and the threads are interrupted by a signal; the last of them to leave closes it. So the
// number cannot be reused under a thread that is about to pass it to the system.

constinit int deadSocket = -1;

void makeDeadSocket() {
  int ends[2];
  orRaise(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends));
  close(ends[1]);
  deadSocket = ends[0];
}

void replaceDescriptor(int source, int target) {
  orRaise(restarting([&] { return dup2(source, target); }));
}

int wakeUpSignal() { return SIGRTMAX - 2; }

void handleWakeUpSignal() {
  struct sigaction action{}; // Without SA_RESTART, so that the blocked call fails with EINTR.
  action.sa_handler = [](int) {};
  orRaise(sigaction(wakeUpSignal(), &action, nullptr));
}

void wakeUp(jlong thread) {
  if (int error = pthread_kill(static_cast<pthread_t>(thread), wakeUpSignal()))
    raiseErrno(ioException, error);
}

} // namespace

#define JAOT_TRANSFER_NATIVES(Kind)                                                                          \
  native<Kind::readBytes>("read0"), native<Kind::readBuffers>("readv0"), native<Kind::writeBytes>("write0"), \
      native<Kind::writeBuffers>("writev0")

JAOT_NATIVES("sun/nio/ch/UnixFileDispatcherImpl", JAOT_TRANSFER_NATIVES(Files),
             native<closeIfOpen>("closeIntFD"));

JAOT_NATIVES("sun/nio/ch/SocketDispatcher", JAOT_TRANSFER_NATIVES(Streams));

JAOT_NATIVES(
    "sun/nio/ch/DatagramDispatcher", JAOT_TRANSFER_NATIVES(Datagrams),
    native<[](Object *source, Object *target) { replaceDescriptor(fdOf(source), fdOf(target)); }>("dup0"));

JAOT_NATIVES("sun/nio/ch/UnixDispatcher", native<makeDeadSocket>("init"),
             native<[](Object *descriptor) { replaceDescriptor(deadSocket, fdOf(descriptor)); }>("preClose0"),
             native<[](Object *descriptor) { closeIfOpen(fdOf(descriptor)); }>("close0"));

JAOT_NATIVES("sun/nio/ch/NativeThread", native<handleWakeUpSignal>("init"), native<wakeUp>("signal0"),
             native<[] { return static_cast<jlong>(pthread_self()); }>("current0"),
             native<constant<false>>("supportPendingSignals0"));

} // namespace jaot
