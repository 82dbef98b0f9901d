// Name look-up through the system's resolver, and the rest of the system's network settings.
#include "runtime/natives/io/Files.h"
#include "runtime/natives/io/PlatformStrings.h"
#include "runtime/natives/net/Sockets.h"
#include "runtime/natives/process/Fields.h"

#include <climits>
#include <cstring>
#include <netdb.h>
#include <unistd.h>

namespace jaot {
namespace {

constexpr std::string_view unknownHostException = "java/net/UnknownHostException";
constinit KnownClass inetAddressClass{"java/net/InetAddress"};

/// The characteristics of InetAddressResolver.LookupPolicy.
enum : jint { WantsIpv4 = 1, WantsIpv6 = 2, Ipv4First = 4, Ipv6First = 8 };

std::string hostName() {
  char name[HOST_NAME_MAX + 1] = {};
  return gethostname(name, HOST_NAME_MAX) == 0 ? name : "localhost";
}

String *localHostName(Object *) { return newPlatformString(hostName()); }

std::vector<SocketAddress> resolve(const std::string &name, int family) {
  addrinfo hints{.ai_family = family, .ai_socktype = SOCK_STREAM};
  addrinfo *list = nullptr;
  if (int error = blocking([&] { return getaddrinfo(name.c_str(), nullptr, &hints, &list); }))
    raise(unknownHostException, name, ": ", error == EAI_SYSTEM ? strerror(errno) : gai_strerror(error));
  std::vector<SocketAddress> addresses;
  for (const addrinfo *entry = list; entry; entry = entry->ai_next) {
    SocketAddress address = SocketAddress::copyOf(*entry->ai_addr);
    if (!std::ranges::count(addresses, address.bytes(), &SocketAddress::bytes))
      addresses.push_back(address);
  }
  freeaddrinfo(list);
  return addresses;
}

ObjectArray *lookUp(Object *, String *host, jint policy) {
  bool wantsBoth = (policy & WantsIpv4) && (policy & WantsIpv6);
  std::vector<SocketAddress> addresses = resolve(toPlatformString(host), wantsBoth            ? AF_UNSPEC
                                                                         : policy & WantsIpv4 ? AF_INET
                                                                                              : AF_INET6);
  int firstFamily = policy & Ipv4First ? AF_INET : policy & Ipv6First ? AF_INET6 : AF_UNSPEC;
  ObjectArray *array = allocateObjectArray(inetAddressClass.get(), static_cast<jint>(addresses.size()));
  jint count = 0;
  for (bool takesFirstFamily : {true, false})
    for (const SocketAddress &address : addresses)
      if ((address.family() == firstFamily) == takesFirstFamily)
        array->set(count++, address.toInetAddress(host));
  return array;
}

String *lookUpName(Object *, ByteArray *bytes) {
  SocketAddress address = SocketAddress::ofBytes(bytesOf(*bytes));
  char name[NI_MAXHOST];
  if (blocking([&] {
        return getnameinfo(&address.generic, address.size, name, sizeof name, nullptr, 0, NI_NAMEREQD);
      }))
    raise(unknownHostException);
  return newPlatformString(name);
}

/// The domain in this host's own name, for a resolv.conf that names none.
String *fallbackDomain() {
  std::string name = hostName();
  size_t dot = name.find('.');
  return dot == std::string::npos ? nullptr : newPlatformString(name.substr(dot + 1));
}

/// An end of the range of ephemeral ports, or -1.
template <size_t End>
jint portRangeEnd() {
  std::vector<int64_t> ends =
      numbersOnLine(readWholeFile("/proc/sys/net/ipv4/ip_local_port_range").value_or(""));
  return ends.size() == 2 ? static_cast<jint>(ends[End]) : -1;
}

} // namespace

JAOT_NATIVES("java/net/InetAddress", native<[] {}>("init"), native<hasIpv4>("isIPv4Available"),
             native<hasIpv6>("isIPv6Supported"));
JAOT_NATIVES("java/net/Inet4Address", native<[] {}>("init"));
JAOT_NATIVES("java/net/Inet6Address", native<[] {}>("init"));

JAOT_NATIVES(
    "java/net/Inet4AddressImpl", native<localHostName>("getLocalHostName"),
    native<lookUpName>("getHostByAddr"),
    native<[](Object *self, String *host) { return lookUp(self, host, WantsIpv4); }>("lookupAllHostAddr"));

JAOT_NATIVES("java/net/Inet6AddressImpl", native<localHostName>("getLocalHostName"),
             native<lookUpName>("getHostByAddr"), native<lookUp>("lookupAllHostAddr"));

JAOT_NATIVES("sun/net/dns/ResolverConfigurationImpl", native<fallbackDomain>("fallbackDomain0"));

JAOT_NATIVES("sun/net/PortConfig", native<portRangeEnd<0>>("getLower0"),
             native<portRangeEnd<1>>("getUpper0"));

// `java` asks GNOME's libraries for the system's proxies, and answers like this where there are none.
JAOT_NATIVES("sun/net/spi/DefaultProxySelector", native<constant<false>>("init"));

} // namespace jaot
