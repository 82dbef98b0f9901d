#include "runtime/boot/Options.h"

#include "runtime/heap/Stress.h"
#include "runtime/support/Concat.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <utility>

namespace jaot {

constinit VmOptions currentVmOptions;

namespace {

constinit std::vector<std::string> adopted;

struct Switch {
  std::string_view name;
  bool VmOptions::*field;
};

constexpr std::array switches{
    Switch{"-verbose:gc", &VmOptions::verboseGc},
    Switch{"-verbose:class", &VmOptions::verboseClass},
    Switch{"-verbose:init", &VmOptions::verboseInitializers},
    Switch{"-verbose:jit", &VmOptions::verboseJit},
    Switch{"-Xint", &VmOptions::interpretsOnly},
    Switch{"-Xbatch", &VmOptions::waitsForCompiler},
    Switch{"-Xperf-map", &VmOptions::writesPerfMap},
    Switch{"-Xstats", &VmOptions::statistics},
    Switch{"-Xcheck:jni", &VmOptions::checkJni},
    Switch{"-Xverify-heap", &VmOptions::verifyHeap},
    Switch{"--enable-preview", &VmOptions::enablePreview},
};

struct Quantity {
  std::string_view prefix;
  size_t VmOptions::*field;
};

constexpr std::array quantities{
    Quantity{"-Xmx", &VmOptions::maxHeap},
    Quantity{"-Xms", &VmOptions::initialHeap},
    Quantity{"-Xss", &VmOptions::stackSize},
    Quantity{"-XX:MaxDirectMemorySize=", &VmOptions::maxDirectMemory},
    Quantity{"-Xgc-stress=", &VmOptions::gcStress},
    Quantity{"-Xjit-threshold=", &VmOptions::jitThreshold},
};

/// A number with an optional k, m, g or t.
std::optional<size_t> parseSize(std::string_view text) {
  size_t value = 0;
  auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || text.end() - end > 1)
    return std::nullopt;
  if (end == text.end())
    return value;
  size_t unit = std::string_view("kKmMgGtT").find(*end);
  if (unit == std::string_view::npos ||
      __builtin_mul_overflow(value, size_t{1024} << (unit / 2 * 10), &value))
    return std::nullopt;
  return value;
}

/// "module/package=target[,target]"
bool isPackageGrant(std::string_view value) {
  size_t slash = value.find('/');
  size_t equals = value.find('=');
  return slash > 0 && equals != std::string_view::npos && slash < equals && slash + 1 < equals &&
         slash == value.rfind('/') && equals + 1 < value.size();
}

bool takesNextWord(std::string_view option) {
  return option == "--add-opens" || option == "--add-exports" || option == "--enable-native-access";
}

} // namespace

std::optional<std::vector<std::string>> splitOptions(std::string_view text) {
  std::vector<std::string> words;
  bool isInWord = false;
  char quote = 0;
  for (size_t index = 0; index < text.size(); ++index) {
    char next = text[index];
    if (!quote && (next == ' ' || next == '\t' || next == '\n')) {
      isInWord = false;
      continue;
    }
    if (!std::exchange(isInWord, true))
      words.emplace_back();
    bool escapes = next == '\\' && index + 1 < text.size() &&
                   (!quote || (quote == '"' && std::string_view("\"\\$`").contains(text[index + 1])));
    if (escapes)
      words.back() += text[++index];
    else if (quote ? next == quote : next == '"' || next == '\'')
      quote = quote ? '\0' : next;
    else
      words.back() += next;
  }
  if (quote)
    return std::nullopt;
  return words;
}

std::optional<AssertionOption> parseAssertionOption(std::string_view option) {
  size_t colon = std::min(option.find(':'), option.size());
  std::string_view name = option.substr(0, colon);
  std::string_view scope = option.substr(std::min(colon + 1, option.size()));
  if (name == "-ea" || name == "-enableassertions" || name == "-da" || name == "-disableassertions")
    return AssertionOption{name[1] == 'e', false, scope};
  if (option == "-esa" || option == "-enablesystemassertions" || option == "-dsa" ||
      option == "-disablesystemassertions")
    return AssertionOption{name[1] == 'e', true, {}};
  return std::nullopt;
}

std::optional<std::string> parseOption(std::string_view option, VmOptions &options) {
  for (const Switch &known : switches) {
    if (option == known.name) {
      options.*known.field = true;
      return std::nullopt;
    }
  }
  if (option == "-Xgc-stress") {
    options.gcStress = gc::pacedStress;
    return std::nullopt;
  }
  for (const Quantity &known : quantities) {
    if (!option.starts_with(known.prefix))
      continue;
    std::optional<size_t> size = parseSize(option.substr(known.prefix.size()));
    if (!size || *size == 0)
      return concat("invalid size in '", option, "'");
    options.*known.field = *size;
    return std::nullopt;
  }
  if (option.starts_with("--add-opens=") || option.starts_with("--add-exports=")) {
    if (!isPackageGrant(option.substr(option.find('=') + 1)))
      return concat("'", option, "' must have the form module/package=target[,target]");
    return std::nullopt;
  }
  bool isDefinition = option.starts_with("-D") && option.size() > 2 && option[2] != '=';
  if (isDefinition || option.starts_with("--enable-native-access=") || parseAssertionOption(option))
    return std::nullopt;
  return concat("unrecognized VM option '", option, "'");
}

std::optional<std::string> adoptOptions(std::vector<std::string> builtIn) {
  adopted = std::move(builtIn);
  // A set-user-ID program must not take options from whoever starts it.
  if (const char *text = secure_getenv("JAOT_OPTIONS")) {
    auto words = splitOptions(text);
    if (!words)
      return "a quote is not closed";
    for (size_t index = 0; index < words->size(); ++index) {
      adopted.push_back((*words)[index]);
      if (takesNextWord(adopted.back()) && index + 1 < words->size())
        adopted.back() += concat('=', (*words)[++index]);
    }
  }
  for (const std::string &option : adopted) {
    if (auto problem = parseOption(option, currentVmOptions))
      return problem;
  }
  if (vmOptions().maxHeap && vmOptions().initialHeap > vmOptions().maxHeap)
    return "the initial heap size is larger than the maximum";
  return std::nullopt;
}

std::span<const std::string> givenOptions() { return adopted; }

} // namespace jaot
