// LLVM's x86-64 code generator, set up for Java frames.
#pragma once

#include "compiler/backend/Compile.h"

namespace llvm {
class Module;
class TargetMachine;
class raw_pwrite_stream;
} // namespace llvm

namespace jaot::ir {

/// Once, before any other thread uses LLVM. Fails if the options name no processor that LLVM knows.
llvm::Error initializeCodeGenerator(const CompileOptions &options);

std::unique_ptr<llvm::TargetMachine> makeTarget(const CompileOptions &options, Tier tier);
void generateCode(llvm::Module &module, llvm::TargetMachine &target, OutputKind output,
                  llvm::raw_pwrite_stream &out);

} // namespace jaot::ir
