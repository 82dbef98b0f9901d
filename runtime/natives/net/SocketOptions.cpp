// Socket options: the standard ones, multicast membership, and Linux's own in jdk.net.
#include "runtime/natives/net/Sockets.h"
#include "runtime/natives/nio/IoStatus.h"

#include <algorithm>
#include <netinet/ip.h>
#include <netinet/tcp.h>

namespace jaot {
namespace {

jint getIntOption(Object *descriptor, bool converts, jint level, jint option) {
  int fd = fdOf(descriptor);
  if (level == SOL_SOCKET && option == SO_LINGER) {
    linger value{};
    orRaise(getOption(fd, level, option, value), socketException);
    return value.l_onoff ? value.l_linger : -1;
  }
  int value = 0;
  orRaise(getOption(fd, level, option, value), socketException);
  // Linux doubles the size that it is given, to allow for its bookkeeping.
  bool isBufferSize = level == SOL_SOCKET && (option == SO_SNDBUF || option == SO_RCVBUF);
  return converts && isBufferSize ? value / 2 : value;
}

void setIntOption(Object *descriptor, bool converts, jint level, jint option, jint value, bool /*isIpv6*/) {
  constexpr jint smallestReceiveBuffer = 1024; // Below this, Linux would drop even small datagrams.
  int fd = fdOf(descriptor);
  if (level == SOL_SOCKET && option == SO_LINGER) {
    orRaise(setOption(fd, level, option, linger{value >= 0, std::max(value, 0)}), socketException);
    return;
  }
  if (converts && level == SOL_SOCKET && option == SO_RCVBUF)
    value = std::max(value, smallestReceiveBuffer);
  if (converts && level == IPPROTO_IP && option == IP_TOS)
    value &= IPTOS_TOS_MASK | IPTOS_PREC_MASK;
  orRaise(setOption(fd, level, option, value), socketException);
}

// Multicast. IPv4 addresses come as ints, and IPv6 addresses as arrays.

in_addr ipv4Of(jint address) { return {htonl(address)}; }

template <class Request>
jint changeMembership(Object *descriptor, int level, int option, const Request &request, bool adds) {
  if (setOption(fdOf(descriptor), level, option, request) == 0)
    return 0;
  if (!adds || (errno != ENOPROTOOPT && errno != EOPNOTSUPP))
    raiseSocketError(errno, "setsockopt failed");
  return IoStatus::Unavailable;
}

ip_mreq_source sourceRequest(jint group, jint interface, jint source) {
  return {
      .imr_multiaddr = ipv4Of(group), .imr_interface = ipv4Of(interface), .imr_sourceaddr = ipv4Of(source)};
}

group_source_req sourceRequest(ByteArray *group, jint index, ByteArray *source) {
  group_source_req request{.gsr_interface = static_cast<uint32_t>(index)};
  reinterpret_cast<sockaddr_in6 &>(request.gsr_group) = SocketAddress::ofBytes(bytesOf(*group)).v6;
  reinterpret_cast<sockaddr_in6 &>(request.gsr_source) = SocketAddress::ofBytes(bytesOf(*source)).v6;
  return request;
}

jint joinOrDrop4(bool joins, Object *descriptor, jint group, jint interface, jint source) {
  if (source != 0)
    return changeMembership(descriptor, IPPROTO_IP,
                            joins ? IP_ADD_SOURCE_MEMBERSHIP : IP_DROP_SOURCE_MEMBERSHIP,
                            sourceRequest(group, interface, source), joins);
  return changeMembership(descriptor, IPPROTO_IP, joins ? IP_ADD_MEMBERSHIP : IP_DROP_MEMBERSHIP,
                          ip_mreqn{ipv4Of(group), ipv4Of(interface)}, joins);
}

jint joinOrDrop6(bool joins, Object *descriptor, ByteArray *group, jint index, ByteArray *source) {
  if (source)
    return changeMembership(descriptor, IPPROTO_IPV6,
                            joins ? MCAST_JOIN_SOURCE_GROUP : MCAST_LEAVE_SOURCE_GROUP,
                            sourceRequest(group, index, source), joins);
  ipv6_mreq request{SocketAddress::ofBytes(bytesOf(*group)).v6.sin6_addr, static_cast<unsigned>(index)};
  return changeMembership(descriptor, IPPROTO_IPV6, joins ? IPV6_ADD_MEMBERSHIP : IPV6_DROP_MEMBERSHIP,
                          request, joins);
}

jint blockOrUnblock4(bool blocks, Object *descriptor, jint group, jint interface, jint source) {
  return changeMembership(descriptor, IPPROTO_IP, blocks ? IP_BLOCK_SOURCE : IP_UNBLOCK_SOURCE,
                          sourceRequest(group, interface, source), blocks);
}

jint blockOrUnblock6(bool blocks, Object *descriptor, ByteArray *group, jint index, ByteArray *source) {
  return changeMembership(descriptor, IPPROTO_IPV6, blocks ? MCAST_BLOCK_SOURCE : MCAST_UNBLOCK_SOURCE,
                          sourceRequest(group, index, source), blocks);
}

void setInterface4(Object *descriptor, jint address) {
  orRaiseSocketError(setOption(fdOf(descriptor), IPPROTO_IP, IP_MULTICAST_IF, ipv4Of(address)));
}

jint getInterface4(Object *descriptor) {
  return static_cast<jint>(ntohl(getIntOption(descriptor, false, IPPROTO_IP, IP_MULTICAST_IF)));
}

void setInterface6(Object *descriptor, jint index) {
  orRaiseSocketError(setOption(fdOf(descriptor), IPPROTO_IPV6, IPV6_MULTICAST_IF, index));
}

jint getInterface6(Object *descriptor) {
  return getIntOption(descriptor, false, IPPROTO_IPV6, IPV6_MULTICAST_IF);
}

struct ExtendedOption {
  int level;
  int number;

  template <class Value = jint>
  Value get(int fd) const {
    Value value{};
    check(getOption(fd, level, number, value));
    return value;
  }
  void set(int fd, jint value) const { check(setOption(fd, level, number, value)); }
  bool isSupported() const { return supportsOption(level, number); }

  static void check(int result) {
    if (result == -1 && errno == ENOPROTOOPT)
      raise("java/lang/UnsupportedOperationException", "unsupported socket option");
    orRaise(result, socketException);
  }
};

constexpr ExtendedOption keepAliveProbes{IPPROTO_TCP, TCP_KEEPCNT};
constexpr ExtendedOption keepAliveTime{IPPROTO_TCP, TCP_KEEPIDLE};
constexpr ExtendedOption keepAliveInterval{IPPROTO_TCP, TCP_KEEPINTVL};
constexpr ExtendedOption quickAck{IPPROTO_TCP, TCP_QUICKACK};
constexpr ExtendedOption incomingQueue{SOL_SOCKET, SO_INCOMING_NAPI_ID};
constexpr ExtendedOption peerCredentials{SOL_SOCKET, SO_PEERCRED};
constexpr ExtendedOption mtuDiscovery4{IPPROTO_IP, IP_MTU_DISCOVER};
constexpr ExtendedOption mtuDiscovery6{IPPROTO_IPV6, IPV6_MTU_DISCOVER};

template <const ExtendedOption &Option>
jint getExtended(jint fd) {
  return Option.get(fd);
}

template <const ExtendedOption &Option>
void setExtended(jint fd, jint value) {
  Option.set(fd, value);
}

void setDontFragment(jint fd, bool on, bool isIpv6) {
  jint mode = on ? IP_PMTUDISC_DO : IP_PMTUDISC_DONT;
  if (isIpv6)
    mtuDiscovery6.set(fd, mode);
  mtuDiscovery4.set(fd, mode);
}

bool getDontFragment(jint fd, bool isIpv6) {
  return (isIpv6 ? mtuDiscovery6 : mtuDiscovery4).get(fd) == IP_PMTUDISC_DO;
}

/// The user in the upper half, and the group in the lower.
jlong getPeerCredentials(jint fd) {
  auto peer = peerCredentials.get<ucred>(fd);
  if (peer.uid == static_cast<uid_t>(-1))
    raiseErrno(socketException, ENOTCONN);
  return static_cast<jlong>(uint64_t{peer.uid} << 32 | peer.gid);
}

} // namespace

JAOT_NATIVES("sun/nio/ch/Net", native<getIntOption>("getIntOption0"), native<setIntOption>("setIntOption0"),
             native<joinOrDrop4>("joinOrDrop4"), native<joinOrDrop6>("joinOrDrop6"),
             native<blockOrUnblock4>("blockOrUnblock4"), native<blockOrUnblock6>("blockOrUnblock6"),
             native<setInterface4>("setInterface4"), native<getInterface4>("getInterface4"),
             native<setInterface6>("setInterface6"), native<getInterface6>("getInterface6"));

JAOT_NATIVES("jdk/net/LinuxSocketOptions",
             native<[] { return keepAliveTime.isSupported(); }>("keepAliveOptionsSupported0"),
             native<getExtended<keepAliveProbes>>("getTcpKeepAliveProbes0"),
             native<setExtended<keepAliveProbes>>("setTcpKeepAliveProbes0"),
             native<getExtended<keepAliveTime>>("getTcpKeepAliveTime0"),
             native<setExtended<keepAliveTime>>("setTcpKeepAliveTime0"),
             native<getExtended<keepAliveInterval>>("getTcpKeepAliveIntvl0"),
             native<setExtended<keepAliveInterval>>("setTcpKeepAliveIntvl0"),
             native<[] { return quickAck.isSupported(); }>("quickAckSupported0"),
             native<[](jint fd) { return quickAck.get(fd) != 0; }>("getQuickAck0"),
             native<[](jint fd, bool on) { quickAck.set(fd, on); }>("setQuickAck0"),
             native<[] { return incomingQueue.isSupported(); }>("incomingNapiIdSupported0"),
             native<getExtended<incomingQueue>>("getIncomingNapiId0"),
             native<getDontFragment>("getIpDontFragment0"), native<setDontFragment>("setIpDontFragment0"),
             native<getPeerCredentials>("getSoPeerCred0"));

} // namespace jaot
