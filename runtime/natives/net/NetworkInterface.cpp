// As on `java`, only interfaces that have an IP address exist, and interfaces and addresses both come in the
// reverse of the system's order. An alias such as "eth0:1" is a child of its interface, which has the alias's
// addresses too.
#include "runtime/natives/io/Files.h"
#include "runtime/natives/io/PlatformStrings.h"
#include "runtime/natives/net/Sockets.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <ifaddrs.h>
#include <net/if.h>
#include <optional>
#include <sys/ioctl.h>
#include <unistd.h>
#include <vector>

namespace jaot {
namespace {

constexpr const char *interfaceClassName = "java/net/NetworkInterface";
constinit KnownClass interfaceClass{interfaceClassName};
constinit KnownMethod newInterface{interfaceClassName, "<init>",
                                   "(Ljava/lang/String;I[Ljava/net/InetAddress;)V"};
constinit KnownField<String *> displayNameField{interfaceClassName, "displayName"};
constinit KnownField<ObjectArray *> bindingsField{interfaceClassName, "bindings"};
constinit KnownField<ObjectArray *> childrenField{interfaceClassName, "childs"};
constinit KnownField<Object *> parentField{interfaceClassName, "parent"};
constinit KnownField<jboolean> isVirtualField{interfaceClassName, "virtual"};

constexpr const char *bindingClassName = "java/net/InterfaceAddress";
constinit KnownClass bindingClass{bindingClassName};
constinit KnownMethod newBinding{bindingClassName, "<init>"};
constinit KnownField<Object *> addressField{bindingClassName, "address"};
constinit KnownField<Object *> broadcastField{bindingClassName, "broadcast"};
constinit KnownField<jshort> maskLengthField{bindingClassName, "maskLength"};

constinit KnownClass inetAddressClass{"java/net/InetAddress"};
constinit KnownField<Object *> holderField{"java/net/Inet6Address", "holder6"};
constinit KnownField<Object *> scopeInterfaceField{"java/net/Inet6Address$Inet6AddressHolder",
                                                   "scope_ifname"};

struct Binding {
  SocketAddress address;
  std::optional<SocketAddress> broadcast;
  jshort maskLength;
};

struct Interface {
  std::string name;
  jint index;
  std::vector<Binding> bindings;
  std::vector<Interface> children;
};

Interface &findOrAdd(std::vector<Interface> &interfaces, const std::string &name) {
  auto found = std::ranges::find(interfaces, name, &Interface::name);
  if (found == interfaces.end())
    found = interfaces.insert(interfaces.begin(), {name, static_cast<jint>(if_nametoindex(name.c_str()))});
  return *found;
}

void addIpv4Binding(Interface &interface, const ifaddrs &entry) {
  uint32_t mask = SocketAddress::copyOf(*entry.ifa_netmask).v4.sin_addr.s_addr;
  Binding binding{SocketAddress::copyOf(*entry.ifa_addr), std::nullopt,
                  static_cast<jshort>(std::popcount(mask))};
  if ((entry.ifa_flags & IFF_BROADCAST) && entry.ifa_broadaddr) {
    binding.broadcast = SocketAddress::copyOf(*entry.ifa_broadaddr);
    if (binding.broadcast->bytes() ==
        binding.address.bytes()) // This is how getifaddrs says that none is set.
      binding.broadcast->v4.sin_addr.s_addr = INADDR_ANY;
  }
  interface.bindings.insert(interface.bindings.begin(), binding);
}

void addIpv4(std::vector<Interface> &interfaces) {
  ifaddrs *list = nullptr;
  orRaise(restarting([&] { return getifaddrs(&list); }), socketException);
  for (const ifaddrs *entry = list; entry; entry = entry->ifa_next) {
    if (!entry->ifa_addr || !entry->ifa_netmask || entry->ifa_addr->sa_family != AF_INET)
      continue;
    std::string name = entry->ifa_name;
    Interface &interface = findOrAdd(interfaces, name.substr(0, name.find(':')));
    addIpv4Binding(interface, *entry);
    if (name != interface.name)
      addIpv4Binding(findOrAdd(interface.children, name), *entry);
  }
  freeifaddrs(list);
}

/// getifaddrs has these too, but in another order.
void addIpv6(std::vector<Interface> &interfaces) {
  std::string table = readWholeFile("/proc/net/if_inet6").value_or("");
  uint64_t halves[2];
  unsigned maskLength = 0;
  char name[IF_NAMESIZE];
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the kernel's numbers fit
  for (int at = 0, length = 0; std::sscanf(table.c_str() + at, "%16lx%16lx %*x %x %*x %*x %15s%n", &halves[0],
                                           &halves[1], &maskLength, name, &length) == 4;
       at += length) {
    Interface &interface = findOrAdd(interfaces, name);
    std::ranges::transform(halves, halves, std::byteswap<uint64_t>);
    auto address = SocketAddress::ofBytes({reinterpret_cast<char *>(halves), sizeof halves}, interface.index);
    interface.bindings.insert(interface.bindings.begin(),
                              {address, std::nullopt, static_cast<jshort>(maskLength)});
  }
}

std::vector<Interface> listInterfaces() {
  std::vector<Interface> interfaces;
  addIpv4(interfaces);
  if (hasIpv6())
    addIpv6(interfaces);
  return interfaces;
}

Object *toJava(const Interface &interface, Object *parent = nullptr);

ObjectArray *toJava(const std::vector<Interface> &interfaces, Object *parent = nullptr) {
  ObjectArray *array = allocateObjectArray(interfaceClass.get(), static_cast<jint>(interfaces.size()));
  for (jint index = 0; index < array->length; ++index)
    array->set(index, toJava(interfaces[index], parent));
  return array;
}

Object *toJava(const Interface &interface, Object *parent) {
  auto count = static_cast<jint>(interface.bindings.size());
  String *name = newPlatformString(interface.name);
  ObjectArray *addresses = allocateObjectArray(inetAddressClass.get(), count);
  ObjectArray *bindings = allocateObjectArray(bindingClass.get(), count);
  Object *result = construct(newInterface, name, interface.index, addresses);
  for (jint index = 0; index < count; ++index) {
    const Binding &binding = interface.bindings[index];
    Object *address = binding.address.toInetAddress();
    if (binding.address.bytes().size() == sizeof(in6_addr))
      scopeInterfaceField.set(*holderField.get(*address), result);
    Object *javaBinding = construct(newBinding);
    addressField.set(*javaBinding, address);
    broadcastField.set(*javaBinding, binding.broadcast ? binding.broadcast->toInetAddress() : nullptr);
    maskLengthField.set(*javaBinding, binding.maskLength);
    addresses->set(index, address);
    bindings->set(index, javaBinding);
  }
  displayNameField.set(*result, name);
  bindingsField.set(*result, bindings);
  childrenField.set(*result, toJava(interface.children, result));
  parentField.set(*result, parent);
  isVirtualField.set(*result, parent != nullptr);
  return result;
}

ObjectArray *allInterfaces() {
  std::vector<Interface> interfaces = listInterfaces();
  return interfaces.empty() ? nullptr : toJava(interfaces);
}

Object *findInterface(FunctionRef<bool(const Interface &)> matches) {
  for (const Interface &interface : listInterfaces()) {
    if (matches(interface))
      return toJava(interface);
    if (auto child = std::ranges::find_if(interface.children, matches); child != interface.children.end())
      return childrenField.get(*toJava(interface))
          ->get(static_cast<jint>(child - interface.children.begin()));
  }
  return nullptr;
}

Object *interfaceNamed(String *javaName) {
  std::string name = toPlatformString(javaName);
  return findInterface([&](const Interface &interface) { return interface.name == name; });
}

Object *interfaceAt(jint index) {
  return findInterface([&](const Interface &interface) { return interface.index == index; });
}

Object *interfaceWith(Object *inetAddress) {
  SocketAddress address = SocketAddress::ofInetAddress(inetAddress);
  return findInterface([&](const Interface &interface) {
    return std::ranges::any_of(interface.bindings, [&](const Binding &binding) {
      return binding.address.bytes() == address.bytes();
    });
  });
}

ifreq query(String *name, unsigned long request, std::string_view failure) {
  ifreq answer{};
  toPlatformString(name).copy(answer.ifr_name, IFNAMSIZ - 1);
  int fd = orRaise(socket(hasIpv4() ? AF_INET : AF_INET6, SOCK_DGRAM | SOCK_CLOEXEC, 0), socketException);
  int error = ioctl(fd, request, &answer) == -1 ? errno : 0;
  close(fd);
  if (error)
    raiseErrno(socketException, error, failure);
  return answer;
}

template <int Flags>
bool hasFlags(String *name, jint /*index*/) {
  return (query(name, SIOCGIFFLAGS, "getFlags() failed").ifr_flags & Flags) == Flags;
}

ByteArray *hardwareAddress(ByteArray * /*ipAddress*/, String *name, jint /*index*/) {
  ifreq answer = query(name, SIOCGIFHWADDR, "ioctl(SIOCGIFHWADDR) failed");
  std::string_view address(answer.ifr_hwaddr.sa_data, IFHWADDRLEN);
  return address.find_first_not_of('\0') == std::string_view::npos ? nullptr : newByteArray(address);
}

jint largestPacket(String *name, jint /*index*/) {
  return query(name, SIOCGIFMTU, "ioctl(SIOCGIFMTU) failed").ifr_mtu;
}

} // namespace

JAOT_NATIVES(interfaceClassName, native<[] {}>("init"), native<allInterfaces>("getAll"),
             native<interfaceNamed>("getByName0"), native<interfaceAt>("getByIndex0"),
             native<interfaceWith>("getByInetAddress0"),
             native<[](Object *address) { return interfaceWith(address) != nullptr; }>("boundInetAddress0"),
             native<hasFlags<IFF_UP | IFF_RUNNING>>("isUp0"), native<hasFlags<IFF_LOOPBACK>>("isLoopback0"),
             native<hasFlags<IFF_MULTICAST>>("supportsMulticast0"),
             native<hasFlags<IFF_POINTOPOINT>>("isP2P0"), native<hardwareAddress>("getMacAddr0"),
             native<largestPacket>("getMTU0"));

} // namespace jaot
