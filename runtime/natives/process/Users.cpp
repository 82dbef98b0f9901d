#include "runtime/natives/process/Users.h"

#include "runtime/natives/io/PlatformStrings.h"
#include "runtime/natives/io/SystemCalls.h"

#include <algorithm>
#include <grp.h>
#include <pwd.h>
#include <unistd.h>
#include <vector>

namespace jaot {
namespace {

Principal principalOf(const passwd &user) { return {user.pw_name, user.pw_uid, user.pw_gid, user.pw_dir}; }
Principal principalOf(const group &entry) { return {entry.gr_name, entry.gr_gid, entry.gr_gid}; }

template <class Key, class Entry>
std::optional<Principal> lookUp(int (*get)(Key, Entry *, char *, size_t, Entry **), Key key) {
  Entry entry;
  Entry *found = nullptr;
  std::string buffer(1024, '\0');
  int error;
  while ((error = blocking([&] { return get(key, &entry, buffer.data(), buffer.size(), &found); })) ==
             EINTR ||
         error == ERANGE)
    buffer.resize(error == ERANGE ? 2 * buffer.size() : buffer.size());
  if (found)
    return principalOf(entry);
  // Some name services say "not found" with one of these.
  errno = error == ENOENT || error == ESRCH || error == EBADF || error == EPERM ? 0 : error;
  return std::nullopt;
}

/// UnixSystem belongs to the platform loader, where a KnownField does not look.
template <class Value>
void setField(Object &self, std::string_view name, std::string_view descriptor, Value value) {
  self.store(lookUpField(*self.klass, name, descriptor)->offset, value);
}

void describeCurrentUser(Object *self) {
  std::optional<Principal> user = findUser(getuid());
  setField(*self, "username", "Ljava/lang/String;", user ? newPlatformString(user->name) : nullptr);
  setField(*self, "uid", "J", jlong{getuid()});
  setField(*self, "gid", "J", jlong{user ? user->group : getgid()});

  std::vector<gid_t> ids(getgroups(0, nullptr));
  ids.resize(std::max(getgroups(static_cast<int>(ids.size()), ids.data()), 0));
  LongArray *groups = allocatePrimitiveArray<jlong>(static_cast<jint>(ids.size()));
  std::ranges::copy(ids, groups->data());
  setField(*self, "groups", "[J", groups);
}

} // namespace

std::optional<Principal> findUser(uid_t id) { return lookUp(getpwuid_r, id); }
std::optional<Principal> findUser(const char *name) { return lookUp(getpwnam_r, name); }
std::optional<Principal> findGroup(gid_t id) { return lookUp(getgrgid_r, id); }
std::optional<Principal> findGroup(const char *name) { return lookUp(getgrnam_r, name); }

JAOT_NATIVES("com/sun/security/auth/module/UnixSystem", native<describeCurrentUser>("getUnixInfo"));

} // namespace jaot
