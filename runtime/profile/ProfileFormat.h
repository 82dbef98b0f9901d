// A profile as its file has it: counts by name, which mean the same to any build. docs/profiles.md has the
// format. Users keep these files, so each version that was ever written must stay readable.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>

namespace jaot {

struct Class;
struct Method;

/// In place of a class's name: the receivers that were too rare to be told apart.
constexpr std::string_view otherReceivers = ";";

struct MethodKey {
  std::string holder;
  std::string name;
  std::string descriptor;
  /// A hash of where its instructions lie and jump to. An edit that keeps it keeps the counts' meaning.
  uint32_t outline;

  auto operator<=>(const MethodKey &) const = default;
};

/// Counts by the bytecode index of a branch and that of its target.
using EdgeCounts = std::map<std::pair<uint16_t, uint16_t>, uint64_t>;

struct RecordedMethod {
  uint64_t calls = 0;
  EdgeCounts edges;
  /// By the bytecode index of a call, and the name of a class.
  std::map<uint16_t, std::map<std::string, uint64_t>> receivers;

  bool operator==(const RecordedMethod &) const = default;
};

/// A class that was defined at run time.
struct RecordedClass {
  std::string loader; // The same word for all the classes of one loader.
  std::string bytes;
  /// The classes that its loader gave for the names in it.
  std::set<std::string> uses;

  bool operator==(const RecordedClass &) const = default;
};

struct RecordedProfile {
  std::map<MethodKey, RecordedMethod> methods;
  std::map<std::string, RecordedClass> classes;

  bool operator==(const RecordedProfile &) const = default;
};

std::string printProfile(const RecordedProfile &profile);
/// Adds the counts of a file's text. On failure, says what is wrong with it.
[[nodiscard]] std::optional<std::string> parseProfile(std::string_view text, RecordedProfile &profile);

uint32_t outlineOf(const Method &method);

/// Names the classes loaded so far. A hidden class is numbered among its namesakes alone, so that a lambda
/// keeps its name when another class gains one. Any other class from outside the store has a checksum in its
/// name, as loaders may define many of one name.
class ProfileNames {
public:
  ProfileNames();

  std::string nameOf(const Class &klass) const;
  MethodKey keyOf(const Method &method) const;

private:
  std::unordered_map<const Class *, std::string> hidden;
};

} // namespace jaot
