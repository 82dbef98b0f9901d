#include "compiler/inputs/SourceFiles.h"

#include "compiler/support/Diagnostics.h"
#include "compiler/support/Files.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>

#include <csignal>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace jaot {
namespace {

bool isJdk25(const std::string &home) {
  return fs::exists(home + "/release") &&
         llvm::StringRef(asText(mapFile(home + "/release"))).contains("JAVA_VERSION=\"25");
}

/// An older JDK lacks some of the language, and a newer one writes classes that jaot refuses.
std::string findJavac() {
  std::string chosen = llvm::sys::Process::GetEnv("JAOT_JDK").value_or("");
  std::string usual = llvm::sys::Process::GetEnv("JAVA_HOME").value_or("");
  for (const std::string &home : {chosen, isJdk25(usual) ? usual : "", std::string(JAOT_JDK), usual})
    if (!home.empty() && fs::can_execute(home + "/bin/javac"))
      return home + "/bin/javac";
  if (auto found = llvm::sys::findProgramByName("javac"))
    return *found;
  fail("compiling a source file needs javac", note, "set JAVA_HOME, or give jaot class files or a jar");
}

std::string sourceRootOf(const std::string &file) {
  llvm::SmallString<128> root(absolutePath(file));
  path::remove_filename(root);

  llvm::Regex declaration("^[ \t]*package[ \t]+([^; \t]+)[ \t]*;", llvm::Regex::Newline);
  llvm::SmallVector<llvm::StringRef> groups;
  if (declaration.match(asText(mapFile(file)), &groups)) {
    std::string package = concat('/', groups[1]);
    llvm::replace(package, '.', '/');
    if (root.ends_with(package))
      root.pop_back_n(package.size());
  }
  return std::string(root);
}

} // namespace

Container compileSources(const std::vector<std::string> &files, const std::string &classPath,
                         const std::vector<std::string> &flags) {
  std::string javac = findJavac();
  std::string root = sourceRootOf(files.front());
  // An interruption waits until the folder is gone again. javac unblocks these signals for itself.
  sigset_t interruptions;
  sigset_t blockedBefore;
  sigemptyset(&interruptions);
  for (int number : {SIGHUP, SIGINT, SIGTERM})
    sigaddset(&interruptions, number);
  pthread_sigmask(SIG_BLOCK, &interruptions, &blockedBefore);
  llvm::scope_exit unblock([&] { pthread_sigmask(SIG_SETMASK, &blockedBefore, nullptr); });

  llvm::SmallString<128> classes;
  if (std::error_code error = fs::createUniqueDirectory("jaot-classes", classes))
    fail("cannot make a temporary folder: ", error.message());
  llvm::scope_exit removeClasses([&] { (void)fs::remove_directories(classes); });

  std::vector<llvm::StringRef> words{javac,
                                     "-J-XX:TieredStopAtLevel=1",
                                     "-J-XX:+UseSerialGC",
                                     "-proc:none",
                                     "-g",
                                     "-d",
                                     classes,
                                     "-sourcepath",
                                     root,
                                     "-cp",
                                     classPath.empty() ? classes.str() : classPath};
  llvm::append_range(words, flags);
  llvm::append_range(words, files);
  if (llvm::sys::ExecuteAndWait(javac, words) != 0)
    fail(javac, " could not compile ", files.front());

  Container compiled = openFolder(std::string(classes));
  compiled.source = root;
  compiled.isGenerated = true;
  return compiled;
}

} // namespace jaot
