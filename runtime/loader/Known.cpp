#include "runtime/loader/Known.h"

#include "runtime/loader/BuiltInLoaders.h"
#include "runtime/loader/Loading.h"
#include "runtime/support/Concat.h"
#include "runtime/support/Fatal.h"

namespace jaot {
namespace {

Class &requireBootClass(const char *name) {
  if (Class *loaded = peekClass(bootLoader(), name))
    return *loaded;
  Class *klass = name[0] == '[' ? &loadClass(bootLoader(), name) : loadStoredClass(bootLoader(), name);
  if (!klass)
    fatal(concat("the JDK has no class ", name));
  return *klass;
}

template <class Member>
Member &remember(std::atomic<Member *> &cache, Member *member, const char *className, const char *name) {
  if (!member)
    fatal(concat("the JDK's ", className, " has no member ", name));
  cache.store(member, std::memory_order_release);
  return *member;
}

} // namespace

Class &KnownClass::lookUp() const {
  Class &klass = requireBootClass(name);
  cached.store(&klass, std::memory_order_release);
  return klass;
}

Field &KnownFieldBase::lookUp() const {
  return remember(cached, requireBootClass(className).findField(name), className, name);
}

Method &KnownMethod::lookUp() const {
  return remember(cached, requireBootClass(className).findMethod(name, descriptor), className, name);
}

} // namespace jaot
