// jaot-pack: boots the JDK from the pack's store, and adds the base snapshot and the JDK's code to the pack.
//
//   jaot-pack none|quick|optimized FOLDER [-verbose:init]
#include "compiler/driver/CompileMethods.h"
#include "compiler/driver/JdkModules.h"
#include "compiler/driver/LoadClasses.h"
#include "compiler/driver/Pack.h"
#include "compiler/driver/Stages.h"
#include "compiler/support/Files.h"
#include "runtime/boot/Options.h"
#include "runtime/store/Store.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/InitLLVM.h>

using namespace jaot;

namespace {

std::vector<Class *> loadPrebuiltModules() {
  std::vector<Class *> classes;
  for (std::string_view module : prebuiltModules)
    llvm::append_range(classes, loadBootClasses(classesOfJdkModule(module)));
  return classes;
}

void buildPack(std::string_view flavor, const Pack &pack) {
  Stages stages;
  useStore(mapFile(pack.store()).data());
  stages.run("booting the JDK", [] { failOn(bootJdk()); });
  std::vector<Class *> classes = stages.run("loading classes", loadPrebuiltModules);
  stages.run("initializing classes", [] { failOn(initializePureJdkClasses()); });

  Program program;
  if (flavor != "none")
    program = stages.run("planning", [&] { return planProgram(classes, ProgramKind::JdkPack); });
  stages.run("freezing the heap", freezeSnapshot);
  CompileOptions options{.level = flavor == "quick" ? OptimizationLevel::O0 : OptimizationLevel::O2,
                         .cpu = prebuiltCpu};
  Buffers units = stages.run("compiling", [&] { return compileMethods(program, options); });

  writeFile(pack.code(), archiveOf(units)->getBuffer());
  failOn(saveSnapshot(pack.snapshot()));
}

} // namespace

int main(int argc, char **argv) {
  llvm::InitLLVM crashReports(argc, argv);
  return runTool([&] {
    constexpr std::string_view flavors[] = {"none", "quick", "optimized"};
    currentVmOptions.verboseInitializers = argc == 4 && std::string_view(argv[3]) == "-verbose:init";
    if (argc != 3 + vmOptions().verboseInitializers || !llvm::is_contained(flavors, argv[1]))
      failUsage("usage: jaot-pack none|quick|optimized FOLDER [-verbose:init]");
    buildPack(argv[1], Pack{argv[2]});
  });
}
