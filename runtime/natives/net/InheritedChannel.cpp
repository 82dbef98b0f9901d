// System.inheritedChannel: the socket that inetd or systemd left as the standard input.
#include "runtime/natives/io/PlatformStrings.h"
#include "runtime/natives/net/Sockets.h"

#include <fcntl.h>
#include <unistd.h>

namespace jaot {
namespace {

constexpr jint unknown = -1;

// InheritedChannel's SOCK_ and O_ constants are Linux's; its AF_ constants are not.
jint typeOfSocket(jint fd) {
  int type = 0;
  return getOption(fd, SOL_SOCKET, SO_TYPE, type) == 0 ? type : unknown;
}

jint familyOfSocket(jint fd) {
  int family = 0;
  getOption(fd, SOL_SOCKET, SO_DOMAIN, family);
  return family == AF_INET ? 1 : family == AF_INET6 ? 2 : family == AF_UNIX ? 3 : unknown;
}

bool isConnected(jint fd) {
  SocketAddress peer;
  return getpeername(fd, &peer.generic, &peer.size) == 0;
}

Object *inetPeer(jint fd) { return isConnected(fd) ? peerAddressOf(fd).toInetAddress() : nullptr; }

jint openPath(String *name, jint flags) {
  std::string path = toPlatformString(name);
  return orRaise(restarting([&] { return open(path.c_str(), flags); }));
}

void duplicateOnto(jint source, jint target) {
  orRaise(restarting([&] { return dup2(source, target); }));
}

} // namespace

JAOT_NATIVES("sun/nio/ch/InheritedChannel", native<[](jint fd) { return orRaise(dup(fd)); }>("dup"),
             native<duplicateOnto>("dup2"), native<openPath>("open0"),
             native<[](jint fd) { orRaise(closeDescriptor(fd)); }>("close0"), native<typeOfSocket>("soType0"),
             native<familyOfSocket>("addressFamily"), native<isConnected>("isConnected"),
             native<inetPeer>("inetPeerAddress0"),
             native<[](jint fd) { return peerAddressOf(fd).port(); }>("peerPort0"),
             native<[](jint fd) { return newByteArray(peerAddressOf(fd).path()); }>("unixPeerAddress0"));

} // namespace jaot
