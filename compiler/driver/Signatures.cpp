// The verifier reads the clock, files and security settings, none of which may touch the snapshot. So it runs
// in a second process, whose VM starts as an executable's does but interprets everything. No class of the
// program is loaded there.
#include "compiler/driver/Signatures.h"

#include "compiler/support/Diagnostics.h"
#include "compiler/support/Files.h"
#include "runtime/boot/BootState.h"
#include "runtime/boot/Options.h"
#include "runtime/heap/Strings.h"
#include "runtime/interpreter/Calls.h"
#include "runtime/interpreter/Routine.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <fstream>
#include <sys/wait.h>
#include <unistd.h>

namespace jaot {
namespace {

constinit KnownMethod startDescriptors{"java/io/FileDescriptor", "start"};
constinit KnownMethod startSystem{"java/lang/System", "start"};
constinit KnownMethod openSignedJar{"jdk/internal/loader/SignedJar", "open"};
constinit KnownMethod fingerprint{"jdk/internal/loader/SignedJar", "fingerprint"};

struct SignedJar {
  const Container *container;
  std::string path;
  std::vector<std::string_view> classes;
};

bool isSigned(const Container &container) {
  return !container.isFolder && llvm::any_of(container.members, [](const Member &member) {
    llvm::StringRef path = member.path;
    return path.starts_with_insensitive("META-INF/") && path.ends_with_insensitive(".SF");
  });
}

/// `java` gives a module's classes no signers.
std::vector<SignedJar> findSignedJars(const Application &application) {
  std::vector<SignedJar> jars;
  for (auto [position, container] : llvm::enumerate(application.classPath.containers())) {
    if (position < application.modules.size() || !isSigned(container))
      continue;
    SignedJar &jar = jars.emplace_back(&container, scratchFile(asText(container.jar)));
    for (const auto &[name, location] : application.classPath.classes())
      if (location.container == position)
        jar.classes.push_back(name);
  }
  return jars;
}

void startInterpreter(const Pack &pack) {
  failOn(continueFromSnapshot(pack.snapshot()));
  forEachClass([](Class &klass) {
    for (Method &method : klass.methods) {
      method.isCompiled = false;
      interpreter::setMachineCode(method, 0);
    }
  });
  bootState().mainClass = fingerprint.get().holder; // The system properties name one.
  currentVmOptions.isBuildTime = false;
  failOn(tryJava([] {
    callStatic(startDescriptors);
    callStatic(startSystem, newString("UTF-8"), false);
  }));
}

/// Writes a line for each class: its signers, and then any failure.
void writeVerdicts(std::span<const SignedJar> jars, std::ofstream out) {
  for (const SignedJar &jar : jars) {
    Object *file = nullptr;
    if (BootError error = tryJava([&] { file = callStatic<Object *>(openSignedJar, newString(jar.path)); }))
      fail(jar.container->source, ": ", *error);
    for (std::string_view name : jar.classes) {
      jint signers = 0;
      BootError error = tryJava([&] { signers = callStatic<jint>(fingerprint, file, newString(name)); });
      out << signers << std::string_view(llvm::StringRef(error ? ' ' + *error : "").split('\n').first)
          << '\n';
    }
  }
}

} // namespace

Signatures verifySignatures(const Application &application, const Pack &pack) {
  std::vector<SignedJar> jars = findSignedJars(application);
  if (jars.empty())
    return {};
  std::string verdicts = scratchFile();
  pid_t verifier = fork();
  if (verifier == 0)
    _exit(runTool([&] {
      startInterpreter(pack);
      writeVerdicts(jars, std::ofstream(verdicts));
    }));
  if (int status = 0; verifier < 0 || waitpid(verifier, &status, 0) < 0 || status != 0)
    fail("cannot verify the signed jars of the class path");

  Signatures signatures;
  llvm::StringRef rest = asText(mapFile(verdicts));
  for (const SignedJar &jar : jars) {
    for (std::string_view name : jar.classes) {
      llvm::StringRef line;
      std::tie(line, rest) = rest.split('\n');
      Signature &signature = signatures[name];
      line.consumeInteger(10, signature.signers);
      signature.failure = line.ltrim();
    }
  }
  return signatures;
}

} // namespace jaot
