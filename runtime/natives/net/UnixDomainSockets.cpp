#include "runtime/natives/net/Sockets.h"

namespace jaot {
namespace {

SocketAddress addressAt(ByteArray *path) {
  if (!path)
    raise(socketException, "Unix domain path not present");
  SocketAddress address;
  if (static_cast<size_t>(path->length) + 1 >= sizeof address.local.sun_path)
    raise(socketException, "Unix domain path too long");
  address.local.sun_family = AF_UNIX;
  bytesOf(*path).copy(address.local.sun_path, path->length);
  return address;
}

void bindTo(Object *descriptor, ByteArray *path) {
  int fd = fdOf(descriptor);
  SocketAddress address = addressAt(path);
  orRaiseSocketError(restarting([&] { return bind(fd, &address.generic, address.size); }));
}

jint acceptFrom(Object *listener, Object *accepted, ObjectArray *peerHolder) {
  SocketAddress peer;
  jint status = acceptSocket(listener, accepted, peer);
  if (status > 0)
    peerHolder->set(0, newByteArray(peer.path()));
  return status;
}

} // namespace

JAOT_NATIVES(
    "sun/nio/ch/UnixDomainSockets", native<constant<true>>("init"),
    native<[] { return orRaiseSocketError(socket(AF_UNIX, SOCK_STREAM, 0)); }>("socket0"),
    native<bindTo>("bind0"),
    native<[](Object *fd, ByteArray *path) { return connectSocket(fdOf(fd), addressAt(path)); }>("connect0"),
    native<acceptFrom>("accept0"),
    native<[](Object *fd) { return newByteArray(localAddressOf(fdOf(fd)).path()); }>("localAddress0"));

} // namespace jaot
