// A jar's META-INF/MANIFEST.MF.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace jaot {

class Manifest {
public:
  Manifest() = default;
  /// `origin` names the file in a failure.
  Manifest(std::string text, std::string_view origin);

  const std::string &text() const { return wholeText; }
  /// Names match in any case. Trimmed, and empty if absent.
  std::string value(std::string_view name) const;
  /// The value, split at white space.
  std::vector<std::string> words(std::string_view name) const;
  /// The package's own section decides, or else the main one. Takes an internal name.
  bool seals(std::string_view package) const;

private:
  using Section = std::map<std::string, std::string>; // By lower-case name.

  std::string wholeText;
  Section values;
  std::map<std::string, std::string, std::less<>> sealedByName;
};

} // namespace jaot
