// jaot-pack: adds the base snapshot and the JDK's code to a pack that has its store.
//
//   jaot-pack STEP FOLDER [-verbose:init]
//
//   none, quick   boots the JDK and completes a pack for development, with no code or with the quick tier's
//   counting      boots the JDK and compiles it with counters, which is enough to build and run the training
//   optimized     compiles it again, from that snapshot and the training's profile
#include "compiler/analysis/ClassOrder.h"
#include "compiler/analysis/PackUse.h"
#include "compiler/analysis/Prebuilt.h"
#include "compiler/driver/CompileMethods.h"
#include "compiler/driver/JdkModules.h"
#include "compiler/driver/LoadClasses.h"
#include "compiler/driver/Pack.h"
#include "compiler/driver/Stages.h"
#include "compiler/image/KeptClasses.h"
#include "compiler/support/Files.h"
#include "runtime/boot/NamePatterns.h"
#include "runtime/boot/Options.h"
#include "runtime/store/Store.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/InitLLVM.h>

#include <fstream>
#include <iterator>
#include <sys/wait.h>
#include <unistd.h>

using namespace jaot;

namespace {

/// For other processors, and for the JDK's own commands. The interpreter has them from the store.
constexpr std::string_view unneededClasses[] = {"jdk/internal/foreign/abi/aarch64/*",
                                                "jdk/internal/foreign/abi/fallback/*",
                                                "jdk/internal/foreign/abi/ppc64/*",
                                                "jdk/internal/foreign/abi/riscv64/*",
                                                "jdk/internal/foreign/abi/s390/*",
                                                "jdk/internal/foreign/abi/x64/windows/*",
                                                "sun/launcher/*",
                                                "sun/security/tools/*"};

std::vector<Class *> loadPrebuiltModules(std::vector<std::string> names) {
  for (std::string_view module : prebuiltModules)
    llvm::append_range(names, classesOfJdkModule(module));
  std::erase_if(names, [](const std::string &name) { return matchesPatterns(unneededClasses, name); });
  llvm::SetVector<Class *> classes(llvm::from_range, loadBootClasses(names));
  return {classes.begin(), classes.end()};
}

void writeCode(const Program &program, CompileOptions options, std::initializer_list<std::string> paths) {
  options.cpu = prebuiltCpu;
  std::unique_ptr<llvm::MemoryBuffer> archive = archiveOf(compileMethods(program, options));
  for (const std::string &path : paths)
    writeFile(path, archive->getBuffer());
}

/// Leaves the heap frozen.
Program bootAndPlan(const std::vector<std::string> &firstClasses, bool hasCode) {
  Stages stages;
  stages.run("booting the JDK", [] { failOn(bootJdk()); });
  std::vector<Class *> classes =
      stages.run("loading classes", [&] { return loadPrebuiltModules(firstClasses); });
  stages.run("initializing classes", [] { failOn(initializePureJdkClasses()); });
  Program program;
  if (hasCode)
    program = stages.run("planning", [&] { return planProgram(classes, ProgramKind::JdkPack); });
  stages.run("freezing the heap", freezeSnapshot);
  return program;
}

/// Finding the order of the classes takes a VM that has loaded them, and a process can have only one.
std::vector<std::string> findCommonClassesInCopy() {
  std::string path = scratchFile();
  pid_t copy = fork();
  if (copy == 0)
    _exit(runTool([&] {
      currentVmOptions.verboseInitializers = false;
      bootAndPlan({}, true);
      std::ofstream(path) << llvm::join(findCommonClasses(), " ");
    }));
  if (int status = 0; copy == -1 || waitpid(copy, &status, 0) != copy || status != 0)
    fail("cannot find the order of the JDK's classes");
  std::ifstream names(path);
  return {std::istream_iterator<std::string>(names), {}};
}

void bootPack(std::string_view step, const Pack &pack) {
  bool hasCode = step != "none";
  Program program = bootAndPlan(hasCode ? findCommonClassesInCopy() : std::vector<std::string>(), hasCode);
  for (std::string_view pattern : findStalePackPatterns())
    warn("PackUse.def: this JDK has no ", pattern);
  if (step == "counting")
    writeCode(program, {.insertsCounters = true}, {pack.countingCode()});
  else
    writeCode(program, {.level = OptimizationLevel::O0}, {pack.code(), pack.countingCode()});
  writeFile(pack.profile(), printProfile({}));
  keepGeneratedClasses();
  failOn(saveSnapshot(pack.snapshot()));
}

void optimizePack(const Pack &pack) {
  failOn(continueFromSnapshot(pack.snapshot()));
  writeCode(replanPack(readProfiles(std::array{pack.profile()})), {}, {pack.code()});
}

} // namespace

int main(int argc, char **argv) {
  llvm::InitLLVM crashReports(argc, argv);
  return runTool([&] {
    constexpr std::string_view steps[] = {"none", "quick", "counting", "optimized"};
    currentVmOptions.verboseInitializers = argc == 4 && std::string_view(argv[3]) == "-verbose:init";
    if (argc != 3 + vmOptions().verboseInitializers || !llvm::is_contained(steps, argv[1]))
      failUsage("usage: jaot-pack none|quick|counting|optimized FOLDER [-verbose:init]");
    std::string_view step = argv[1];
    Pack pack{argv[2]};
    useStore(mapFile(pack.store()).data());
    if (step == "optimized")
      optimizePack(pack);
    else
      bootPack(step, pack);
  });
}
