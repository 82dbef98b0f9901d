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

constexpr const char *unixSystemClass = "com/sun/security/auth/module/UnixSystem";
constinit KnownField<String *> userNameField{unixSystemClass, "username"};
constinit KnownField<jlong> userIdField{unixSystemClass, "uid"};
constinit KnownField<jlong> groupIdField{unixSystemClass, "gid"};
constinit KnownField<LongArray *> groupsField{unixSystemClass, "groups"};

void describeCurrentUser(Object *self) {
  std::optional<Principal> user = findUser(getuid());
  userNameField.set(*self, user ? newPlatformString(user->name) : nullptr);
  userIdField.set(*self, getuid());
  groupIdField.set(*self, user ? user->group : getgid());

  std::vector<gid_t> ids(getgroups(0, nullptr));
  ids.resize(std::max(getgroups(static_cast<int>(ids.size()), ids.data()), 0));
  LongArray *groups = allocatePrimitiveArray<jlong>(static_cast<jint>(ids.size()));
  std::ranges::copy(ids, groups->data());
  groupsField.set(*self, groups);
}

} // namespace

std::optional<Principal> findUser(uid_t id) { return lookUp(getpwuid_r, id); }
std::optional<Principal> findUser(const char *name) { return lookUp(getpwnam_r, name); }
std::optional<Principal> findGroup(gid_t id) { return lookUp(getgrgid_r, id); }
std::optional<Principal> findGroup(const char *name) { return lookUp(getgrnam_r, name); }

JAOT_NATIVES(unixSystemClass, native<describeCurrentUser>("getUnixInfo"));

} // namespace jaot
