// The IP sockets behind both java.net and the socket channels. Their options are in SocketOptions.cpp.
#include "runtime/natives/net/Sockets.h"
#include "runtime/natives/nio/IoStatus.h"

#include <algorithm>
#include <climits>
#include <cstring>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace jaot {
namespace {

constinit KnownMethod newInetSocketAddress{"java/net/InetSocketAddress", "<init>",
                                           "(Ljava/net/InetAddress;I)V"};

/// An IPv6 socket serves IPv4 too, through mapped addresses.
SocketAddress addressFor(Object *inetAddress, jint port, bool prefersIpv6) {
  SocketAddress address = SocketAddress::ofInetAddress(inetAddress);
  bool socketIsIpv6 = prefersIpv6 && hasIpv6();
  if (address.family() == AF_INET6 && !socketIsIpv6)
    raise(socketException, "IPv6 protocol family unavailable");
  if (address.family() == AF_INET && socketIsIpv6) {
    std::string mapped(sizeof(in6_addr), '\0');
    if (address.v4.sin_addr.s_addr != INADDR_ANY)
      mapped.replace(10, 6, concat("\xff\xff", address.bytes()));
    address = SocketAddress::ofBytes(mapped);
  }
  address.setPort(port);
  return address;
}

jint openSocket(bool prefersIpv6, bool isStream, bool reusesAddress, bool /*fastLoopback*/) {
  bool isIpv6 = prefersIpv6 && hasIpv6();
  int fd = orRaiseSocketError(socket(isIpv6 ? AF_INET6 : AF_INET, isStream ? SOCK_STREAM : SOCK_DGRAM, 0));
  auto set = [&](int level, int option, int value) {
    if (setOption(fd, level, option, value) == 0 || errno == ENOPROTOOPT)
      return;
    int error = errno;
    close(fd);
    raiseErrno(socketException, error);
  };
  if (isIpv6 && hasIpv4())
    set(IPPROTO_IPV6, IPV6_V6ONLY, 0);
  if (reusesAddress)
    set(SOL_SOCKET, SO_REUSEADDR, 1);
  // Linux would deliver the datagrams of every group that any socket has joined.
  if (!isStream)
    set(IPPROTO_IP, IP_MULTICAST_ALL, 0);
  if (!isStream && isIpv6) {
    set(IPPROTO_IPV6, IPV6_MULTICAST_ALL, 0);
    set(IPPROTO_IPV6, IPV6_MULTICAST_HOPS, 1);
  }
  return fd;
}

void bindTo(Object *descriptor, bool prefersIpv6, bool /*isExclusive*/, Object *inetAddress, jint port) {
  SocketAddress address = addressFor(inetAddress, port, prefersIpv6);
  orRaiseSocketError(bind(fdOf(descriptor), &address.generic, address.size));
}

jint connectTo(bool prefersIpv6, Object *descriptor, Object *inetAddress, jint port) {
  SocketAddress address = addressFor(inetAddress, port, prefersIpv6);
  return connectSocket(fdOf(descriptor), address);
}

jint acceptFrom(Object *listener, Object *accepted, ObjectArray *peerHolder) {
  SocketAddress peer;
  jint status = acceptSocket(listener, accepted, peer);
  if (status > 0)
    peerHolder->set(0, construct(newInetSocketAddress, peer.toInetAddress(), peer.port()));
  return status;
}

void shutDown(Object *descriptor, jint how) { // Net's SHUT_ constants are Linux's.
  if (shutdown(fdOf(descriptor), how) == -1 && errno != ENOTCONN)
    raiseSocketError();
}

/// The events that occurred: none after a timeout or a signal.
jint pollOne(Object *descriptor, jint events, jlong timeout) {
  pollfd entry{.fd = fdOf(descriptor), .events = static_cast<short>(events)};
  int milliseconds = static_cast<int>(std::clamp<jlong>(timeout, -1, INT_MAX));
  return ioCall([&] { return poll(&entry, 1, milliseconds); }, [] { raiseSocketError(); }) > 0 ? entry.revents
                                                                                               : 0;
}

void checkConnected(jint fd) {
  int error = 0;
  orRaiseSocketError(getOption(fd, SOL_SOCKET, SO_ERROR, error));
  if (error)
    raiseSocketError(error);
}

bool pollConnect(Object *descriptor, jlong timeout) {
  jint events = pollOne(descriptor, POLLOUT, timeout);
  if (events)
    checkConnected(fdOf(descriptor));
  if (events & POLLHUP)
    raiseSocketError(ENOTCONN);
  return events != 0;
}

jint available(Object *descriptor) {
  int count = 0;
  orRaiseSocketError(ioctl(fdOf(descriptor), FIONREAD, &count));
  return count;
}

jint sendUrgent(Object *descriptor, jbyte byte) {
  int fd = fdOf(descriptor);
  return static_cast<jint>(ioCall([&] { return send(fd, &byte, 1, MSG_OOB); }));
}

bool discardUrgent(Object *descriptor) {
  char byte; // TCP holds one urgent byte at most.
  int fd = fdOf(descriptor);
  return ioCall([&] { return recv(fd, &byte, 1, MSG_OOB | MSG_DONTWAIT); }) > 0;
}

// A datagram socket hears of an unreachable port as ECONNREFUSED in a later call.
void raiseDatagramError() {
  if (errno == ECONNREFUSED)
    raise("java/net/PortUnreachableException");
  raiseSocketError();
}

constexpr jint largestDatagram = 65536;

jint receiveDatagram(Object *descriptor, jlong buffer, jint length, jlong sender, bool isConnected) {
  int fd = fdOf(descriptor);
  auto receive = [&] {
    socklen_t size = sizeof(sockaddr_in6);
    ssize_t count;
    do
      count = recvfrom(fd, pointerAt(buffer), length, 0, pointerAt<sockaddr>(sender), &size);
    while (count == -1 && errno == ECONNREFUSED && !isConnected);
    return count;
  };
  return static_cast<jint>(ioCall(receive, raiseDatagramError));
}

jint sendDatagram(Object *descriptor, jlong buffer, jint length, jlong target, jint targetSize) {
  int fd = fdOf(descriptor);
  auto send = [&] {
    return sendto(fd, pointerAt(buffer), std::min(length, largestDatagram), 0, pointerAt<sockaddr>(target),
                  targetSize);
  };
  return static_cast<jint>(ioCall(send, raiseDatagramError));
}

void disconnect(Object *descriptor, bool /*isIpv6*/) {
  sockaddr_in6 nobody{.sin6_family = AF_UNSPEC};
  orRaiseSocketError(connect(fdOf(descriptor), reinterpret_cast<sockaddr *>(&nobody), sizeof nobody));
}

} // namespace

JAOT_NATIVES(
    "sun/nio/ch/Net", native<openSocket>("socket0"), native<bindTo>("bind0"),
    native<[](Object *fd, jint backlog) { orRaiseSocketError(listen(fdOf(fd), backlog)); }>("listen"),
    native<connectTo>("connect0"), native<acceptFrom>("accept"), native<shutDown>("shutdown"),
    native<[](Object *fd) { return localAddressOf(fdOf(fd)).port(); }>("localPort"),
    native<[](Object *fd) { return localAddressOf(fdOf(fd)).toInetAddress(); }>("localInetAddress"),
    native<[](Object *fd) { return peerAddressOf(fdOf(fd)).port(); }>("remotePort"),
    native<[](Object *fd) { return peerAddressOf(fdOf(fd)).toInetAddress(); }>("remoteInetAddress"),
    native<pollOne>("poll"), native<pollConnect>("pollConnect"), native<available>("available"),
    native<sendUrgent>("sendOOB"), native<discardUrgent>("discardOOB"));

// What Java asks about the platform.
JAOT_NATIVES(
    "sun/nio/ch/Net", native<hasIpv6>("isIPv6Available0"),
    native<[] { return supportsOption(SOL_SOCKET, SO_REUSEPORT); }>("isReusePortAvailable0"),
    native<constant<-1>>("isExclusiveBindAvailable"),
    native<constant<false>>("shouldShutdownWriteBeforeClose0"),
    native<constant<true>>("shouldSetBothIPv4AndIPv6Options0"),
    native<constant<true>>("canIPv6SocketJoinIPv4Group0"), native<constant<false>>("canJoin6WithIPv4Group0"),
    native<constant<true>>("canUseIPv6OptionsWithIPv4LocalAddress0"),
    native<constant<jshort{POLLIN}>>("pollinValue"), native<constant<jshort{POLLOUT}>>("polloutValue"),
    native<constant<jshort{POLLERR}>>("pollerrValue"), native<constant<jshort{POLLHUP}>>("pollhupValue"),
    native<constant<jshort{POLLNVAL}>>("pollnvalValue"), native<constant<jshort{POLLOUT}>>("pollconnValue"));

JAOT_NATIVES("sun/nio/ch/NativeSocketAddress", native<constant<AF_INET>>("AFINET"),
             native<constant<AF_INET6>>("AFINET6"),
             native<constant<jint{sizeof(sockaddr_in)}>>("sizeofSockAddr4"),
             native<constant<jint{sizeof(sockaddr_in6)}>>("sizeofSockAddr6"),
             native<constant<jint{sizeof(sa_family_t)}>>("sizeofFamily"),
             native<constant<jint{offsetof(sockaddr, sa_family)}>>("offsetFamily"),
             native<constant<jint{offsetof(sockaddr_in, sin_port)}>>("offsetSin4Port"),
             native<constant<jint{offsetof(sockaddr_in, sin_addr)}>>("offsetSin4Addr"),
             native<constant<jint{offsetof(sockaddr_in6, sin6_port)}>>("offsetSin6Port"),
             native<constant<jint{offsetof(sockaddr_in6, sin6_addr)}>>("offsetSin6Addr"),
             native<constant<jint{offsetof(sockaddr_in6, sin6_scope_id)}>>("offsetSin6ScopeId"),
             native<constant<jint{offsetof(sockaddr_in6, sin6_flowinfo)}>>("offsetSin6FlowInfo"));

JAOT_NATIVES("sun/nio/ch/DatagramChannelImpl", native<receiveDatagram>("receive0"),
             native<sendDatagram>("send0"), native<disconnect>("disconnect0"));

JAOT_NATIVES("sun/nio/ch/UnixAsynchronousSocketChannelImpl", native<checkConnected>("checkConnect"));

} // namespace jaot
