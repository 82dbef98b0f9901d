// jaot-pack: adds the base snapshot and the JDK's code to a pack that has its store.
//
//   jaot-pack STEP FOLDER [-verbose:init]
//
//   none, quick   boots the JDK and completes a pack for development, with no code or with the quick tier's
//   counting      boots the JDK and compiles it with counters, which is enough to build and run the training
//   optimized     compiles it again, from that snapshot and the training's profile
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
#include <llvm/Support/InitLLVM.h>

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

std::vector<Class *> loadPrebuiltModules() {
  std::vector<std::string> names;
  for (std::string_view module : prebuiltModules)
    llvm::append_range(names, classesOfJdkModule(module));
  std::erase_if(names, [](const std::string &name) { return matchesPatterns(unneededClasses, name); });
  return loadBootClasses(names);
}

void writeCode(const Program &program, CompileOptions options, std::initializer_list<std::string> paths) {
  options.cpu = prebuiltCpu;
  std::unique_ptr<llvm::MemoryBuffer> archive = archiveOf(compileMethods(program, options));
  for (const std::string &path : paths)
    writeFile(path, archive->getBuffer());
}

void bootPack(std::string_view step, const Pack &pack) {
  Stages stages;
  stages.run("booting the JDK", [] { failOn(bootJdk()); });
  std::vector<Class *> classes = stages.run("loading classes", loadPrebuiltModules);
  for (std::string_view pattern : findStalePackPatterns())
    warn("PackUse.def: this JDK has no ", pattern);
  stages.run("initializing classes", [] { failOn(initializePureJdkClasses()); });

  Program program;
  if (step != "none")
    program = stages.run("planning", [&] { return planProgram(classes, ProgramKind::JdkPack); });
  stages.run("freezing the heap", freezeSnapshot);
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
