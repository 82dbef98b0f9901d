// Socket addresses, to and from java.net's, and the exceptions of socket calls.
#pragma once

#include "runtime/natives/io/SystemCalls.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

namespace jaot {

constexpr std::string_view socketException = "java/net/SocketException";

/// Throws the subclass of SocketException that goes with the error.
[[noreturn]] void raiseSocketError(int error = errno, std::string_view detail = {});

inline int orRaiseSocketError(int result) {
  if (result == -1)
    raiseSocketError();
  return result;
}

bool hasIpv4();
/// False too if java.net.preferIPv4Stack is set.
bool hasIpv6();
bool canOpenSocket(int family);

struct SocketAddress {
  /// Takes the 4 or 16 bytes of an IP address.
  static SocketAddress ofBytes(std::string_view bytes, uint32_t scope = 0);
  static SocketAddress ofInetAddress(Object *inetAddress);
  static SocketAddress copyOf(const sockaddr &address);

  int family() const { return generic.sa_family; }
  jint port() const { return ntohs(v4.sin_port); } // It lies at the same offset in both families.
  void setPort(jint port) { v4.sin_port = htons(port); }
  /// The IP address: 4 bytes for IPv4, even mapped into IPv6, and otherwise 16.
  std::string_view bytes() const;
  /// The path of a Unix-domain socket; empty if it has none.
  std::string_view path() const;
  Object *toInetAddress(String *hostName = nullptr) const;

  union {
    sockaddr_un local{};
    sockaddr generic;
    sockaddr_in v4;
    sockaddr_in6 v6;
  };
  socklen_t size = sizeof local;
};

// These throw as raiseSocketError does.
SocketAddress localAddressOf(int fd);
SocketAddress peerAddressOf(int fd);

/// Each returns 1, or an IoStatus if the caller is to wait or try again.
jint connectSocket(int fd, const SocketAddress &address);
jint acceptSocket(Object *listener, Object *accepted, SocketAddress &peer);

template <class Value>
int setOption(int fd, int level, int option, const Value &value) {
  return setsockopt(fd, level, option, &value, sizeof value);
}

template <class Value>
int getOption(int fd, int level, int option, Value &value) {
  socklen_t size = sizeof value;
  return getsockopt(fd, level, option, &value, &size);
}

/// Whether the system knows an option of TCP sockets.
bool supportsOption(int level, int option);

} // namespace jaot
