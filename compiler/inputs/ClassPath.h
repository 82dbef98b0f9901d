// The program's jars and folders, in the order that `java` would search them.
#pragma once

#include "compiler/inputs/Container.h"

#include <deque>
#include <set>

namespace jaot {

struct ClassLocation {
  uint16_t container;
  const Member *member;
};

class ClassPath {
public:
  void add(Container container);
  /// Adds a jar and what its Class-Path leads to, or a folder. One that is here already is skipped.
  void addPath(const std::string &path);
  /// Has addPath skip this path from now on. False if it does already.
  bool exclude(const std::string &path);
  /// Takes the value of --class-path, wildcards included.
  void addList(std::string_view list);
  /// Takes a class out of classes(). The executable then finds it as `java` does, in its jar and when it is
  /// used.
  void leaveToLoader(std::string_view name) { leftToLoader.insert(index.extract(name).key()); }
  bool leavesClassesToLoader() const { return !leftToLoader.empty(); }
  bool isLeftToLoader(std::string_view name) const { return leftToLoader.contains(name); }

  const std::deque<Container> &containers() const { return entries; }
  /// By internal name.
  const std::map<std::string_view, ClassLocation> &classes() const { return index; }
  std::string describe(ClassLocation location) const {
    return entries[location.container].describe(*location.member);
  }
  std::vector<uint8_t> read(ClassLocation location) const {
    return entries[location.container].read(*location.member);
  }

private:
  std::deque<Container> entries;
  std::map<std::string_view, ClassLocation> index;
  std::set<std::string_view> leftToLoader;
  std::set<std::string> realPaths;
  uint64_t classBytes = 0;
};

/// The names in a folder, sorted, and joined to its path.
std::vector<std::string> pathsInFolder(const std::string &folder);

} // namespace jaot
