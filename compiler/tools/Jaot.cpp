// jaot: compiles a Java program to one native executable.
#include "compiler/driver/Driver.h"
#include "compiler/support/Diagnostics.h"

#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/PrettyStackTrace.h>

using namespace jaot;

int main(int argc, char **argv) {
  llvm::InitLLVM crashReports(argc, argv);
  llvm::setBugReportMsg("jaot crashed. For a bug report, run it again with --reproduce=case.tar.\n");
  return runTool([&] {
    if (std::optional<Invocation> invocation = parseCommandLine({argv + 1, argv + argc}))
      buildProgram(*invocation, Pack::find(argv[0]));
  });
}
