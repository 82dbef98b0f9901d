// Stands in for the code generator until it lands: plans nothing, so everything is interpreted.
#include "compiler/backend/Compile.h"
#include "runtime/support/Fatal.h"

#include <llvm/Support/MemoryBuffer.h>

namespace jaot {

Program planProgram(std::span<Class *const>, ProgramKind) { return {}; }
std::span<const char *const> compileStages() { return {}; }
std::string symbolOf(const Method &) { fatal("there is no code generator"); }
llvm::Expected<std::vector<std::unique_ptr<llvm::MemoryBuffer>>> compileProgram(const Program &,
                                                                                const CompileOptions &) {
  fatal("there is no code generator");
}

} // namespace jaot
