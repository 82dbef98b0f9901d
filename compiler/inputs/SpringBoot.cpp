#include "compiler/inputs/SpringBoot.h"

#include <llvm/ADT/StringRef.h>

namespace jaot {

std::vector<Container> unnestSpringBootJar(const Container &jar) {
  std::string launcher = jar.manifest.value("Main-Class");
  if (!launcher.starts_with("org.springframework.boot.loader.") || !launcher.ends_with(".JarLauncher") ||
      jar.manifest.value("Start-Class").empty())
    return {};

  std::vector<Container> parts{{.source = jar.source + "!BOOT-INF/classes",
                                .isFolder = true,
                                .isGenerated = true,
                                .manifest = jar.manifest}};
  for (const Member &member : jar.members) {
    llvm::StringRef path = member.path;
    if (path.starts_with("BOOT-INF/lib/") && path.ends_with(".jar")) {
      if (member.packing != Packing::None)
        return {}; // The launcher will refuse it, in its own words.
      parts.emplace_back(openJar(jar.describe(member), member.data)).isGenerated = true;
    } else if (path.consume_front("BOOT-INF/classes/") || path.starts_with("META-INF/")) {
      parts.front().members.push_back({path.str(), member.data, member.size, member.packing});
    }
  }
  return parts;
}

} // namespace jaot
