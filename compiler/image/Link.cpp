#include "compiler/image/Link.h"

#include "compiler/backend/Compile.h"
#include "compiler/image/LinkerScript.h"
#include "compiler/support/Failure.h"
#include "compiler/support/Files.h"

#include <lld/Common/Driver.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/raw_ostream.h>

#include <fcntl.h>
#include <unistd.h>

LLD_HAS_DRIVER(elf)

namespace jaot {
namespace {

/// Standard output is the one place that lld writes to with no temporary file beside it.
std::string_view captureOutput(FunctionRef<void()> action) {
  std::string path = scratchFile();
  llvm::outs().flush();
  int saved = dup(STDOUT_FILENO);
  int target = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  dup2(target, STDOUT_FILENO);
  close(target);
  action();
  llvm::outs().flush();
  dup2(saved, STDOUT_FILENO);
  close(saved);
  return asText(mapFile(path));
}

std::string symbolOrder(const LinkInputs &inputs) {
  std::string lines;
  for (const Method *method : inputs.likelyRun)
    lines += symbolOf(*method) + '\n';
  return lines;
}

void addNativeCode(std::vector<std::string> &words, const LinkInputs &inputs) {
  llvm::append_range(words, inputs.nativeCode.files);
  if (!inputs.nativeCode.tables.empty())
    words.push_back(scratchFile(inputs.nativeCode.tables));
  // A JNI library that was linked against HotSpot then takes the executable for it.
  if (!inputs.isStatic)
    llvm::append_values(words, "--soname=libjvm.so", "--export-dynamic-symbol=JNI_Get*",
                        "--export-dynamic-symbol=JNI_CreateJavaVM");
}

std::vector<std::string> linkerArguments(const Pack &pack, const LinkInputs &inputs) {
  std::vector<std::string> words{"ld.lld",
                                 "-o",
                                 "-",
                                 "--gc-sections",
                                 "--eh-frame-hdr",
                                 "--build-id=fast",
                                 "--hash-style=gnu",
                                 "-znoexecstack",
                                 "--defsym=main=jaotMain",
                                 "--no-warn-symbol-ordering",
                                 "--symbol-ordering-file=" + scratchFile(symbolOrder(inputs)),
                                 "--script=" + scratchFile(linkerScript(inputs.image.mapped))};
  auto addSystemFiles = [&](std::initializer_list<const char *> names) {
    for (const char *name : names)
      words.push_back(pack.systemFile(name));
  };

  words.emplace_back(inputs.isStatic ? "--static" : "--dynamic-linker=/lib64/ld-linux-x86-64.so.2");
  addSystemFiles({"crt1.o", "crti.o", inputs.isStatic ? "crtbeginT.o" : "crtbegin.o"});
  llvm::append_values(words, "--whole-archive", pack.runtime(), scratchFile(inputs.codeArchive),
                      "--no-whole-archive", scratchFile(inputs.image.file), inputs.packCode, "--as-needed");
  if (inputs.hasJit)
    words.push_back(pack.jit());
  addNativeCode(words, inputs);
  addSystemFiles(
      {"libdeflate.a", "libz.a", "libzstd.a", "libffi_pic.a", "libstdc++.a", "libgcc.a", "libgcc_eh.a"});
  if (inputs.isStatic)
    addSystemFiles({"libm.a", "libc.a"});
  else
    addSystemFiles({"libm.so.6", "libc.so.6", "libc_nonshared.a", "ld-linux-x86-64.so.2"});
  addSystemFiles({"crtend.o", "crtn.o"});
  return words;
}

} // namespace

std::string_view linkExecutable(const Pack &pack, const LinkInputs &inputs) {
  std::vector<std::string> words = linkerArguments(pack, inputs);
  auto pointers =
      llvm::to_vector(llvm::map_range(words, [](const std::string &word) { return word.c_str(); }));

  std::string messages;
  llvm::raw_string_ostream errors(messages);
  int status = 0;
  std::string_view executable = captureOutput(
      [&] { status = lld::lldMain(pointers, errors, errors, {{lld::Gnu, &lld::elf::link}}).retCode; });
  if (status != 0)
    fail("cannot link the executable:\n", llvm::StringRef(messages).rtrim());
  llvm::errs() << messages;
  return executable;
}

} // namespace jaot
