// The VM's options: the defaults built into the executable, then JAOT_OPTIONS.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jaot {

struct VmOptions {
  bool isBuildTime = false;   // Inside jaot: no compiled code is loaded, and no thread may start.
  size_t maxHeap = 0;         // -Xmx; zero leaves it to the collector.
  size_t initialHeap = 0;     // -Xms
  size_t stackSize = 0;       // -Xss; zero for the default.
  size_t maxDirectMemory = 0; // -XX:MaxDirectMemorySize; zero for that of the heap.
  bool enablePreview = false;
  bool verboseGc = false;
  bool verboseClass = false;
  bool verboseInitializers = false; // -verbose:init, which speaks at build time.
  bool statistics = false;          // -Xstats
  bool checkJni = false;            // -Xcheck:jni
  size_t gcStress = 0;              // -Xgc-stress=N: collect and move at every Nth allocation.
  bool verifyHeap = false;          // -Xverify-heap
  bool interpretsOnly = false;      // -Xint: nothing is compiled at run time.
  bool waitsForCompiler = false;    // -Xbatch
  size_t jitThreshold = 0;          // -Xjit-threshold=N; zero for the default.
  bool verboseJit = false;
  bool writesPerfMap = false; // -Xperf-map
};

extern constinit VmOptions currentVmOptions;
inline const VmOptions &vmOptions() { return currentVmOptions; }

/// Splits at blanks, with the quotes and backslashes of a shell. Empty if a quote is left open.
std::optional<std::vector<std::string>> splitOptions(std::string_view text);
/// Checks one option and sets its part of `options`, if it has one. Returns what is wrong with it.
std::optional<std::string> parseOption(std::string_view option, VmOptions &options);

/// As an executable starts: takes the built-in options, and then those of the environment.
std::optional<std::string> adoptOptions(std::vector<std::string> builtIn);
/// What adoptOptions took, in order. Properties, assertions and module options are looked up here.
std::span<const std::string> givenOptions();

/// One of -ea, -da, -esa and -dsa, in either spelling.
struct AssertionOption {
  bool enables;
  bool isForSystem;
  std::string_view scope; // Empty, a class's binary name, or a package's name and "...".
};
std::optional<AssertionOption> parseAssertionOption(std::string_view option);

} // namespace jaot
