// InetAddress.isReachable: an ICMP echo if this process may send one, or else a TCP connection to the echo
// port.
#include "runtime/natives/net/Sockets.h"

#include <algorithm>
#include <chrono>
#include <netinet/icmp6.h>
#include <netinet/ip_icmp.h>
#include <poll.h>
#include <unistd.h>

namespace jaot {
namespace {

using Clock = std::chrono::steady_clock;

bool waitUntil(int fd, short events, Clock::time_point deadline) {
  pollfd entry{.fd = fd, .events = events};
  auto remaining = [&] {
    return std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
  };
  return TEMP_FAILURE_RETRY(poll(&entry, 1, static_cast<int>(std::max<int64_t>(remaining(), 0)))) > 0;
}

bool awaitEchoReply(int fd, const SocketAddress &target, uint16_t id, Clock::time_point deadline) {
  bool isIpv4 = target.family() == AF_INET;
  while (Clock::now() < deadline && waitUntil(fd, POLLIN, deadline)) {
    alignas(icmphdr) uint8_t packet[128] = {};
    SocketAddress sender;
    if (recvfrom(fd, packet, sizeof packet, 0, &sender.generic, &sender.size) == -1)
      continue;
    // Only IPv4 passes its own header up, and that begins with its length in words.
    auto &reply = reinterpret_cast<icmphdr &>(packet[isIpv4 ? (packet[0] & 0xF) * 4 : 0]);
    if (reply.type == (isIpv4 ? ICMP_ECHOREPLY : ICMP6_ECHO_REPLY) && reply.un.echo.id == id)
      return true;
  }
  return false;
}

bool answersEcho(int fd, const SocketAddress &target, Clock::time_point deadline) {
  icmphdr request{.type = static_cast<uint8_t>(target.family() == AF_INET ? ICMP_ECHO : ICMP6_ECHO_REQUEST)};
  request.un.echo.id = static_cast<uint16_t>(gettid());
  uint32_t sum = request.type + request.un.echo.id; // Of the 16-bit words that are not zero.
  request.checksum = static_cast<uint16_t>(~(sum + (sum >> 16)));
  do {
    if (sendto(fd, &request, sizeof request, 0, &target.generic, target.size) == -1 && errno != EAGAIN)
      return false;
    if (awaitEchoReply(fd, target, request.un.echo.id,
                       std::min(deadline, Clock::now() + std::chrono::seconds(1))))
      return true;
  } while (Clock::now() < deadline);
  return false;
}

bool answersConnection(int fd, SocketAddress target, Clock::time_point deadline) {
  target.setPort(IPPORT_ECHO);
  int error = connect(fd, &target.generic, target.size) == 0 ? 0 : errno;
  if (error == EINPROGRESS && waitUntil(fd, POLLOUT, deadline))
    getOption(fd, SOL_SOCKET, SO_ERROR, error);
  return error == 0 || error == ECONNREFUSED; // A refusal is an answer too.
}

bool isReachable6(Object *, ByteArray *address, jint scope, jint timeout, ByteArray *source, jint hops,
                  jint sourceScope) {
  Clock::time_point deadline = Clock::now() + std::chrono::milliseconds(timeout);
  SocketAddress target = SocketAddress::ofBytes(bytesOf(*address), std::max(scope, 0));
  bool isIpv4 = target.family() == AF_INET;
  int fd =
      socket(target.family(), SOCK_RAW | SOCK_NONBLOCK, isIpv4 ? int{IPPROTO_ICMP} : int{IPPROTO_ICMPV6});
  bool isRaw = fd != -1;
  if (!isRaw)
    fd = orRaise(socket(target.family(), SOCK_STREAM | SOCK_NONBLOCK, 0), socketException);

  if (hops > 0)
    isIpv4 ? setOption(fd, IPPROTO_IP, IP_TTL, hops) : setOption(fd, IPPROTO_IPV6, IPV6_UNICAST_HOPS, hops);
  if (source) {
    SocketAddress from = SocketAddress::ofBytes(bytesOf(*source), std::max(sourceScope, 0));
    if (bind(fd, &from.generic, from.size) == -1) {
      int error = errno;
      close(fd);
      raiseSocketError(error);
    }
  }
  bool answers = blocking(
      [&] { return isRaw ? answersEcho(fd, target, deadline) : answersConnection(fd, target, deadline); });
  close(fd);
  return answers;
}

bool isReachable4(Object *self, ByteArray *address, jint timeout, ByteArray *source, jint hops) {
  return address->length == sizeof(in_addr) && isReachable6(self, address, 0, timeout, source, hops, 0);
}

} // namespace

JAOT_NATIVES("java/net/Inet4AddressImpl", native<isReachable4>("isReachable0"));
JAOT_NATIVES("java/net/Inet6AddressImpl", native<isReachable6>("isReachable0"));

} // namespace jaot
