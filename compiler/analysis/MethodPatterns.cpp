#include "compiler/analysis/MethodPatterns.h"

#include "runtime/boot/NamePatterns.h"
#include "runtime/loader/Loading.h"

#include <algorithm>

namespace jaot {
namespace {

bool partMatches(std::string_view part, std::string_view name) { return matchesPatterns({&part, 1}, name); }
std::string_view nameOf(const Class *klass) { return klass->name; }

/// By name, so that a prefix is a range.
const std::vector<Class *> &bootClasses() {
  static const std::vector<Class *> sorted = [] {
    std::vector<Class *> classes;
    forEachClass([&, boot = &bootLoader()](Class &klass) {
      if (klass.inStore && klass.loader == boot)
        classes.push_back(&klass);
    });
    std::ranges::sort(classes, {}, nameOf);
    return classes;
  }();
  return sorted;
}

} // namespace

bool matches(std::string_view pattern, const Method &method) {
  size_t dot = pattern.find('.');
  return partMatches(pattern.substr(0, dot), method.holder->name) &&
         partMatches(pattern.substr(dot + 1), method.name);
}

std::vector<Method *> methodsMatching(std::string_view pattern) {
  auto next =
      std::ranges::lower_bound(bootClasses(), pattern.substr(0, pattern.find_first_of(".*")), {}, nameOf);
  std::vector<Method *> methods;
  for (; next != bootClasses().end() && partMatches(pattern.substr(0, pattern.find('.')), (*next)->name);
       ++next)
    for (Method &method : (*next)->methods)
      if (matches(pattern, method))
        methods.push_back(&method);
  return methods;
}

} // namespace jaot
