// The JDK pack, which cmake/JdkPack.cmake builds and which is installed with jaot.
#pragma once

#include <string>

namespace jaot {

/// The processor that the prebuilt modules are compiled for.
extern const char *const prebuiltCpu;

struct Pack {
  std::string folder;

  /// lib/jaot, beside the folder of the running program.
  static Pack find(const char *programName);

  std::string store() const { return folder + "/jdk.store"; }
  std::string bundles() const { return folder + "/jdk.bundles"; }
  std::string snapshot() const { return folder + "/base.snapshot"; }
  std::string code() const { return folder + "/jdk.a"; }
  /// The same methods with counters, for --profile-generate.
  std::string countingCode() const { return folder + "/jdk-counting.a"; }
  std::string profile() const { return folder + "/jdk.profile"; }
  /// The compiler, for --jit.
  std::string jit() const { return folder + "/jit.o"; }
  /// What every executable runs. Only an optimized pack has it.
  std::string startupProfile() const { return folder + "/jdk-startup.profile"; }
  std::string runtime() const { return folder + "/libjaotrt.a"; }
  std::string systemFile(const char *name) const { return folder + "/system/" + name; }
};

/// Where compiled objects are kept between builds; empty if the user has no such folder.
std::string userCacheDirectory();

} // namespace jaot
