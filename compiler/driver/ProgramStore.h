// Makes the store of an executable from the pack's, which is the current one, and the program's files.
#pragma once

#include "compiler/driver/ChooseModules.h"
#include "compiler/driver/Pack.h"
#include "compiler/inputs/ClassPath.h"
#include "compiler/store/StoreWriter.h"

namespace jaot {

/// Where the executable shows this entry of its class path.
std::string embeddedPathOf(const ClassPath &classPath, size_t position);

class ProgramStore {
public:
  /// Becomes the current store, with each of the JDK's classes alone, for the build itself to read.
  ProgramStore(const ClassPath &classPath, const ChosenModules &modules);

  /// Turns it into the executable's: what the program is not seen to use is bundled, or left out. Call it
  /// once.
  std::string_view compact(const PackUse &use, const JdkModules &jdk, const Pack &pack);

private:
  const ChosenModules &modules;
  std::vector<JimageResource> resources;
  StoreWriter files; // All but the JDK's resources.
  std::string whole;
  std::string compacted;
};

} // namespace jaot
