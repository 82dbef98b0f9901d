#include "runtime/profile/ProfileFormat.h"

#include "runtime/support/Concat.h"
#include "runtime/support/Hex.h"

#include <algorithm>
#include <charconv>
#include <vector>

namespace jaot {
namespace {

constexpr std::string_view magic = "jaot-profile";
constexpr unsigned version = 1;
/// Sums stop here, which leaves room to add them up again.
constexpr uint64_t maxCount = uint64_t{1} << 44;

/// A name may hold any byte, and is written as one word of ASCII.
std::string escape(std::string_view name) {
  std::string word;
  for (char byte : name) {
    if (byte > ' ' && byte <= '~' && byte != '%')
      word += byte;
    else
      word += '%' + toHex(static_cast<uint8_t>(byte), 2);
  }
  return word;
}

/// Takes the words of one line in turn. Any that is missing or malformed spoils the line.
class Line {
public:
  explicit Line(std::string_view text) : rest(text) {}

  std::string_view word() {
    skipBlanks();
    std::string_view next = rest.substr(0, rest.find_first_of(blanks));
    rest.remove_prefix(next.size());
    isSpoiled |= next.empty();
    return next;
  }

  template <class Number>
  Number number() {
    return numberOf<Number>(word(), 10);
  }

  void addTo(uint64_t &count) { count = std::min(maxCount, count + std::min(maxCount, number<uint64_t>())); }

  std::string name() {
    std::string text;
    for (std::string_view escaped = word(); !escaped.empty();) {
      size_t length = escaped.front() == '%' ? 3 : 1;
      isSpoiled |= escaped.size() < length;
      text += length == 1 ? escaped.front() : static_cast<char>(numberOf<uint8_t>(escaped.substr(1, 2), 16));
      escaped.remove_prefix(std::min(length, escaped.size()));
    }
    return text;
  }

  bool isAtEnd() {
    skipBlanks();
    return rest.empty();
  }
  bool wasReadWhole() { return isAtEnd() && !isSpoiled; }

private:
  static constexpr std::string_view blanks = " \t\r";

  void skipBlanks() { rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(blanks))); }

  template <class Number>
  Number numberOf(std::string_view digits, int base) {
    Number value = 0;
    auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base);
    isSpoiled |= error != std::errc() || end != digits.end();
    return value;
  }

  std::string_view rest;
  bool isSpoiled = false;
};

class Parser {
public:
  explicit Parser(RecordedProfile &profile) : profile(profile) {}

  std::optional<std::string> parse(std::string_view text) {
    if (constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF"; text.starts_with(byteOrderMark))
      text.remove_prefix(byteOrderMark.size());
    if (!text.starts_with(magic))
      return "this is not a profile that a program built with --profile-generate wrote";
    for (size_t number = 1; !text.empty(); ++number) {
      size_t length = std::min(text.find('\n'), text.size());
      Line line(text.substr(0, length));
      text.remove_prefix(std::min(length + 1, text.size()));
      if (line.isAtEnd())
        continue;
      bool isKnown = parseRecord(line);
      if (fileVersion > version)
        return concat("the profile has format ", fileVersion, ", and this jaot reads up to ", version);
      if (!isKnown || !line.wasReadWhole())
        return concat("the profile is damaged at line ", number);
    }
    return isOpen ? std::optional<std::string>("the profile is cut short") : std::nullopt;
  }

private:
  bool parseRecord(Line &line) {
    std::string_view kind = line.word();
    if (!isOpen) { // Files that were joined end to end are read as so many profiles.
      isOpen = true;
      method = nullptr;
      klass = nullptr;
      fileVersion = kind == magic ? line.number<unsigned>() : 0;
      return fileVersion > 0;
    }
    if (kind == "end") {
      isOpen = false;
    } else if (kind == "method") {
      method = &profile.methods[{line.name(), line.name(), line.name(), line.number<uint32_t>()}];
      line.addTo(method->calls);
    } else if (kind == "edge" && method) {
      line.addTo(method->edges[{line.number<uint16_t>(), line.number<uint16_t>()}]);
    } else if (kind == "receiver" && method) {
      auto &classes = method->receivers[line.number<uint16_t>()];
      line.addTo(classes[line.name()]);
    } else if (kind == "class") {
      klass = &profile.classes[line.name()];
      klass->loader = line.name();
      klass->bytes = line.name();
    } else if (kind == "uses" && klass) {
      klass->uses.insert(line.name());
    } else {
      return false;
    }
    return true;
  }

  RecordedProfile &profile;
  RecordedMethod *method = nullptr;
  RecordedClass *klass = nullptr;
  unsigned fileVersion = 0;
  bool isOpen = false;
};

} // namespace

std::string printProfile(const RecordedProfile &profile) {
  std::string text = concat(magic, ' ', version, '\n');
  for (const auto &[key, method] : profile.methods) {
    text += concat("method ", escape(key.holder), ' ', escape(key.name), ' ', escape(key.descriptor), ' ',
                   key.outline, ' ', method.calls, '\n');
    for (auto [edge, count] : method.edges)
      text += concat(" edge ", edge.first, ' ', edge.second, ' ', count, '\n');
    for (const auto &[index, classes] : method.receivers)
      for (const auto &[name, count] : classes)
        text += concat(" receiver ", index, ' ', escape(name), ' ', count, '\n');
  }
  for (const auto &[name, klass] : profile.classes) {
    text += concat("class ", escape(name), ' ', escape(klass.loader), ' ', escape(klass.bytes), '\n');
    for (const std::string &used : klass.uses)
      text += concat(" uses ", escape(used), '\n');
  }
  return text + "end\n";
}

std::optional<std::string> parseProfile(std::string_view text, RecordedProfile &profile) {
  return Parser(profile).parse(text);
}

} // namespace jaot
