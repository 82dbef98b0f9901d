// The system's user and group databases. A look-up may ask a server, so each makes the thread safe itself.
#pragma once

#include <optional>
#include <string>
#include <sys/types.h>

namespace jaot {

struct Principal {
  std::string name;
  id_t id;
  gid_t group;      // A user's primary group.
  std::string home; // A user's home folder.
};

// When they find nothing, errno is zero unless the look-up itself failed.
std::optional<Principal> findUser(uid_t id);
std::optional<Principal> findUser(const char *name);
std::optional<Principal> findGroup(gid_t id);
std::optional<Principal> findGroup(const char *name);

} // namespace jaot
