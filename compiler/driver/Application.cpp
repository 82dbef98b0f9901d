#include "compiler/driver/Application.h"

#include "compiler/driver/JdkModules.h"
#include "compiler/driver/ModulePath.h"
#include "compiler/inputs/ClassNames.h"
#include "compiler/inputs/SourceFiles.h"
#include "compiler/inputs/SpringBoot.h"
#include "compiler/support/Diagnostics.h"
#include "compiler/support/Files.h"
#include "compiler/support/Suggest.h"
#include "runtime/loader/Messages.h"
#include "runtime/store/Store.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace jaot {
namespace {

enum class InputKind : uint8_t { ClassFile, Source, Jar, ClassName };

InputKind kindOf(llvm::StringRef input) {
  if (input.ends_with(classSuffix))
    return InputKind::ClassFile;
  if (input.ends_with(".java"))
    return InputKind::Source;
  if (input.ends_with_insensitive(".jar") || input.ends_with(".war"))
    return InputKind::Jar;
  return InputKind::ClassName;
}

const MethodInfo *findMainMethod(const ClassFile &file) {
  auto found = llvm::find_if(file.methods, [](const MethodInfo &method) {
    return method.name == "main" &&
           (method.descriptor == "()V" || method.descriptor == "([Ljava/lang/String;)V");
  });
  return found == file.methods.end() ? nullptr : &*found;
}

std::unique_ptr<ClassFile> readClassFile(const std::string &file) {
  std::span<const uint8_t> bytes = mapFile(file);
  try {
    return parseClassFile({bytes.begin(), bytes.end()});
  } catch (const ClassFormatFailure &failure) {
    fail(file, ": ", failure.message, note,
         failure.errorClass.ends_with("VersionError") ? "compile it with javac --release 25 or older"
                                                      : "compile it again");
  }
}

/// The folder from which a loader would find this class in this file.
std::string rootOf(const std::string &file, std::string_view className) {
  std::string expected = concat('/', className, classSuffix);
  // The path as it was typed reads better in messages, but it may begin inside the package.
  for (const std::string &candidate : {file.starts_with('/') ? file : "./" + file, absolutePath(file)}) {
    llvm::StringRef root = candidate;
    if (root.consume_back(expected))
      return root.empty() ? "/" : path::remove_leading_dotslash(root).str();
  }
  fail(file, " holds the class ", withDots(className), note, "its path must end in ", expected.substr(1));
}

std::vector<std::string> javacFlagsOf(const Invocation &invocation, const JdkModules &jdk) {
  std::vector<std::string> flags;
  if (!invocation.modulePath.empty())
    flags = {"-p", invocation.modulePath, "--add-modules=ALL-MODULE-PATH"};
  for (const std::string &module : invocation.addModules)
    if (jdk.contains(module))
      flags.push_back("--add-modules=" + module);
  for (const std::string &grant : invocation.program.addExports)
    flags.push_back("--add-exports=" + grant);
  if (llvm::is_contained(invocation.program.vmOptions, "--enable-preview"))
    llvm::append_values(flags, "--enable-preview", "--source=25");
  return flags;
}

class ApplicationOpener {
public:
  ApplicationOpener(const Invocation &invocation, const JdkModules &jdk) : invocation(invocation), jdk(jdk) {
    application.description = invocation.program;
  }

  Application open() &&;

private:
  void openClassFiles();
  void openSources();
  void openMainJar(const std::string &jar);
  void openClassName(const std::string &name);
  void openModules();
  void checkMainClass() const;

  const std::vector<std::string> &inputsOf(InputKind kind) { return inputs[kind]; }

  const Invocation &invocation;
  const JdkModules &jdk;
  std::map<InputKind, std::vector<std::string>> inputs;
  Application application;
};

/// Of several files, as `*.class` gives, the main class is the first with a main method.
void ApplicationOpener::openClassFiles() {
  std::vector<std::string> roots;
  bool hasMain = false;
  for (const std::string &name : inputsOf(InputKind::ClassFile)) {
    std::unique_ptr<ClassFile> file = readClassFile(name);
    if (std::string root = rootOf(name, file->name()); !llvm::is_contained(roots, root))
      roots.push_back(root);
    if (application.mainClass.empty() || (!hasMain && findMainMethod(*file))) {
      application.mainClass = file->name();
      hasMain = findMainMethod(*file);
    }
  }
  for (const std::string &root : roots)
    if (!llvm::is_contained(llvm::split(invocation.classPath.value_or(":"), ':'), root))
      application.classPath.add(openImpliedFolder(root, application.mainClass));
}

/// The main class is the first top-level class of the first file that has a main method.
void ApplicationOpener::openSources() {
  const std::vector<std::string> &sources = inputsOf(InputKind::Source);
  std::vector<std::string> libraries = inputsOf(InputKind::Jar);
  if (invocation.classPath)
    libraries.push_back(*invocation.classPath);
  Container compiled = compileSources(sources, llvm::join(libraries, ":"), javacFlagsOf(invocation, jdk));

  int firstLine = INT_MAX;
  for (const Member &member : compiled.members) {
    auto file = member.path.ends_with(classSuffix) ? tryParseClass(compiled.read(member)) : nullptr;
    if (!file || file->sourceFile() != std::string_view(path::filename(sources.front())) ||
        file->attribute("NestHost").data())
      continue;
    const MethodInfo *main = findMainMethod(*file);
    int line = main ? main->code.lineAt(file->pool, 0) : INT_MAX - 1;
    if (line < firstLine) {
      firstLine = line;
      application.mainClass = file->name();
    }
  }
  if (application.mainClass.empty())
    fail(sources.front(), " declares no class");
  application.classPath.add(std::move(compiled));
}

void ApplicationOpener::openMainJar(const std::string &jar) {
  Container opened = openJar(jar);
  const Manifest &manifest = opened.manifest;
  std::vector<Container> nested = unnestSpringBootJar(opened);
  application.isMainJar = nested.empty();
  if (application.isMainJar)
    application.classPath.addPath(jar);
  else
    application.classPath.exclude(jar);
  for (Container &part : nested)
    application.classPath.add(std::move(part));

  application.mainClass = withSlashes(manifest.value(application.isMainJar ? "Main-Class" : "Start-Class"));
  if (application.mainClass.empty())
    fail(jar, " has no Main-Class in its manifest", note, "name the class: jaot -cp ", jar, " a.b.Main");

  // Like `java`, pass over an entry that is malformed or names what the JDK does not have.
  auto grant = [&](std::string_view attribute, std::vector<std::string> &grants) {
    for (const std::string &word : manifest.words(attribute))
      if (auto [module, package] = llvm::StringRef(word).split('/');
          !module.empty() && jdkModuleOfPackage(withSlashes(package)) == std::string_view(module))
        grants.push_back(word + "=ALL-UNNAMED");
  };
  grant("Add-Opens", application.description.addOpens);
  grant("Add-Exports", application.description.addExports);
  if (manifest.value("Enable-Native-Access") == "ALL-UNNAMED")
    application.description.enableNativeAccess.emplace_back("ALL-UNNAMED");
}

void ApplicationOpener::openClassName(const std::string &name) {
  application.mainClass = withSlashes(name);
  if (!invocation.classPath && fs::is_directory(name) && !fs::exists(concat(name, classSuffix)))
    failUsage(name, " is a folder", note, "name the main class too: jaot -cp ", name, " a.b.Main");
  if (invocation.classPath || !inputsOf(InputKind::Jar).empty() ||
      !jdkModuleOfClass(application.mainClass).empty())
    return;
  if (std::optional<std::string> list = llvm::sys::Process::GetEnv("CLASSPATH"))
    application.classPath.addList(*list);
  else
    application.classPath.add(openImpliedFolder(".", application.mainClass));
}

void ApplicationOpener::openModules() {
  auto [mainModule, mainClass] = llvm::StringRef(invocation.module).split('/');
  std::vector<std::string> roots = invocation.addModules;
  if (!invocation.module.empty())
    roots.emplace_back(mainModule);
  ProgramModules modules = findProgramModules(invocation.modulePath);
  llvm::append_range(application.description.jdkRoots, resolveProgramModules(modules, roots, jdk));

  if (!invocation.module.empty()) {
    const ModuleInfo &info =
        jdk.contains(mainModule) ? jdk.all().find(mainModule)->second : modules.find(mainModule)->second.info;
    application.description.mainModule = mainModule;
    application.mainClass = mainClass.empty() ? info.mainClass : withSlashes(mainClass);
    if (application.mainClass.empty())
      fail("module ", mainModule, " has no main class", note, "name one: -m ", mainModule, "/a.b.Main");
  }
  for (auto &[name, module] : modules) {
    application.classPath.add(std::move(module.container));
    application.modules.push_back(std::move(module.description));
    llvm::append_range(application.usedServices, module.info.uses);
  }
}

void ApplicationOpener::checkMainClass() const {
  const std::string &name = application.mainClass;
  if (application.classPath.classes().contains(name) || findJdkClass(name))
    return;
  Suggestion suggestion(withDots(name));
  for (const auto &[candidate, location] : application.classPath.classes())
    suggestion.consider(withDots(candidate));
  for (const std::string &candidate : classesOfJdkModule(application.description.mainModule))
    suggestion.consider(withDots(candidate));
  std::string advice = suggestion.text();
  if (advice.empty() && llvm::any_of(invocation.inputs, [](const std::string &input) {
        return kindOf(input) == InputKind::ClassName && fs::is_regular_file(input);
      }))
    advice = concat(note, "if that file is a jar, put -jar before it");
  fail("main class ", withDots(name), " not found",
       advice.empty() ? concat(note, "add the jar or folder that has it to --class-path") : advice);
}

Application ApplicationOpener::open() && {
  for (const std::string &input : invocation.inputs)
    inputs[kindOf(input)].push_back(input);
  const std::vector<std::string> &names = inputsOf(InputKind::ClassName);
  bool hasClassFiles = !inputsOf(InputKind::ClassFile).empty();
  bool hasSources = !inputsOf(InputKind::Source).empty();
  if (names.size() + hasClassFiles + hasSources + !invocation.jar.empty() + !invocation.module.empty() > 1)
    failUsage("more than one program is named", names.empty() ? "" : ", the last being " + names.back(), note,
              "a program's arguments go to the executable, not to jaot");

  openModules();
  if (hasClassFiles)
    openClassFiles();
  else if (hasSources)
    openSources();
  else if (!names.empty())
    openClassName(names.front());
  else if (!invocation.jar.empty())
    openMainJar(invocation.jar);
  else if (invocation.module.empty() && !inputsOf(InputKind::Jar).empty())
    openMainJar(inputsOf(InputKind::Jar).front());
  else if (invocation.module.empty())
    failUsage("no input", note, "try `jaot Main.class -o main`, or `jaot --help`");

  for (const std::string &jar : inputsOf(InputKind::Jar))
    application.classPath.addPath(jar);
  if (invocation.classPath)
    application.classPath.addList(*invocation.classPath);
  checkMainClass();
  return std::move(application);
}

} // namespace

Application openApplication(const Invocation &invocation, const JdkModules &jdk) {
  return ApplicationOpener(invocation, jdk).open();
}

} // namespace jaot
