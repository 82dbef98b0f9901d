#include "runtime/natives/net/Sockets.h"

#include "runtime/heap/Strings.h"
#include "runtime/natives/io/Files.h"
#include "runtime/natives/nio/IoStatus.h"

#include <cstring>
#include <unistd.h>

namespace jaot {
namespace {

constinit KnownMethod getBoolean{"java/lang/Boolean", "getBoolean"};
constinit KnownMethod getAddress{"java/net/InetAddress", "getAddress", "()[B"};
constinit KnownMethod getScopeId{"java/net/Inet6Address", "getScopeId"};
constinit KnownMethod newInet4Address{"java/net/Inet4Address", "<init>", "(Ljava/lang/String;[B)V"};
constinit KnownMethod newInet6Address{"java/net/Inet6Address", "<init>", "(Ljava/lang/String;[BI)V"};

std::string_view exceptionFor(int error) {
  switch (error) {
  case EPROTO: return "java/net/ProtocolException";
  case ECONNREFUSED:
  case ETIMEDOUT:
  case ENOTCONN: return "java/net/ConnectException";
  case EHOSTUNREACH: return "java/net/NoRouteToHostException";
  case EADDRINUSE:
  case EADDRNOTAVAIL:
  case EACCES: return "java/net/BindException";
  default: return socketException;
  }
}

bool systemHasIpv6() {
  // A server started by inetd stays with the family of the socket that it was given.
  SocketAddress inherited;
  if (getsockname(STDIN_FILENO, &inherited.generic, &inherited.size) == 0 && inherited.family() == AF_INET)
    return false;
  // The kernel may have IPv6 while no interface has such an address.
  return canOpenSocket(AF_INET6) && !readWholeFile("/proc/net/if_inet6").value_or("").empty();
}

} // namespace

void raiseSocketError(int error, std::string_view detail) { raiseErrno(exceptionFor(error), error, detail); }

bool canOpenSocket(int family) {
  int fd = socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (fd != -1)
    close(fd);
  return fd != -1;
}

bool hasIpv4() {
  static const bool has = canOpenSocket(AF_INET);
  return has;
}

bool hasIpv6() {
  // Not a guarded static: this runs Java, and a thread that waited on the guard would hold up safepoints.
  enum Answer : uint8_t { Unknown, No, Yes };
  static constinit std::atomic<Answer> answer = Unknown;
  if (answer == Unknown)
    answer =
        !callStatic<bool>(getBoolean, newString("java.net.preferIPv4Stack")) && systemHasIpv6() ? Yes : No;
  return answer == Yes;
}

bool supportsOption(int level, int option) {
  int fd = socket(hasIpv4() ? AF_INET : AF_INET6, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (fd == -1)
    return false;
  int value = 0;
  bool isSupported = getOption(fd, level, option, value) == 0 || errno != ENOPROTOOPT;
  close(fd);
  return isSupported;
}

SocketAddress SocketAddress::ofBytes(std::string_view bytes, uint32_t scope) {
  SocketAddress address;
  if (bytes.size() == sizeof(in_addr)) {
    address.v4.sin_family = AF_INET;
    memcpy(&address.v4.sin_addr, bytes.data(), sizeof(in_addr));
    address.size = sizeof(sockaddr_in);
  } else {
    address.v6.sin6_family = AF_INET6;
    memcpy(&address.v6.sin6_addr, bytes.data(), sizeof(in6_addr));
    address.v6.sin6_scope_id = scope;
    address.size = sizeof(sockaddr_in6);
  }
  return address;
}

SocketAddress SocketAddress::ofInetAddress(Object *inetAddress) {
  ByteArray *bytes = callVirtual<ByteArray *>(getAddress, nonNull(inetAddress));
  jint scope = bytes->length == sizeof(in6_addr) ? callVirtual<jint>(getScopeId, *inetAddress) : 0;
  return ofBytes(bytesOf(*bytes), scope);
}

SocketAddress SocketAddress::copyOf(const sockaddr &address) {
  SocketAddress copy;
  copy.size = address.sa_family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6);
  memcpy(&copy.local, &address, copy.size);
  return copy;
}

std::string_view SocketAddress::bytes() const {
  if (family() == AF_INET)
    return {reinterpret_cast<const char *>(&v4.sin_addr), sizeof(in_addr)};
  std::string_view all(reinterpret_cast<const char *>(&v6.sin6_addr), sizeof(in6_addr));
  return IN6_IS_ADDR_V4MAPPED(&v6.sin6_addr) ? all.substr(all.size() - sizeof(in_addr)) : all;
}

std::string_view SocketAddress::path() const {
  return {local.sun_path, strnlen(local.sun_path, sizeof local.sun_path)};
}

Object *SocketAddress::toInetAddress(String *hostName) const {
  constexpr jint noScope = -1;
  ByteArray *address = newByteArray(bytes());
  if (address->length == sizeof(in_addr))
    return construct(newInet4Address, hostName, address);
  return construct(newInet6Address, hostName, address,
                   v6.sin6_scope_id ? static_cast<jint>(v6.sin6_scope_id) : noScope);
}

SocketAddress localAddressOf(int fd) {
  SocketAddress address;
  orRaiseSocketError(getsockname(fd, &address.generic, &address.size));
  return address;
}

SocketAddress peerAddressOf(int fd) {
  SocketAddress address;
  orRaiseSocketError(getpeername(fd, &address.generic, &address.size));
  return address;
}

jint connectSocket(int fd, const SocketAddress &address) {
  if (blocking([&] { return connect(fd, &address.generic, address.size); }) == 0)
    return 1;
  if (errno != EINPROGRESS && errno != EINTR)
    raiseSocketError();
  return errno == EINTR ? IoStatus::Interrupted : IoStatus::Unavailable;
}

jint acceptSocket(Object *listener, Object *accepted, SocketAddress &peer) {
  int fd = fdOf(listener);
  auto result = static_cast<jint>(ioCall([&] {
    int connection;
    do // A client that gave up while it waited is no fault of the server's.
      connection = accept(fd, &peer.generic, &peer.size);
    while (connection == -1 && errno == ECONNABORTED);
    return connection;
  }));
  if (result < 0)
    return result;
  descriptorNumber.set(*accepted, result);
  return 1;
}

} // namespace jaot
