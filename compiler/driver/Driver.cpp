#include "compiler/driver/Driver.h"

#include "compiler/analysis/Prebuilt.h"
#include "compiler/debug/DebugObject.h"
#include "compiler/driver/ChooseModules.h"
#include "compiler/driver/CompileMethods.h"
#include "compiler/driver/InputFiles.h"
#include "compiler/driver/JarRules.h"
#include "compiler/driver/LoadClasses.h"
#include "compiler/driver/ProgramStore.h"
#include "compiler/driver/Report.h"
#include "compiler/driver/Stages.h"
#include "compiler/driver/Why.h"
#include "compiler/image/ColdPages.h"
#include "compiler/image/DroppedCode.h"
#include "compiler/image/ImageObject.h"
#include "compiler/image/KeptClasses.h"
#include "compiler/image/Link.h"
#include "compiler/image/PackPages.h"
#include "compiler/image/ShortSymbols.h"
#include "compiler/support/Files.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Slack.h"
#include "runtime/profile/RecordedClasses.h"
#include "runtime/store/Store.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include <future>

namespace jaot {
namespace {

void startVm(const Pack &pack, const Application &application, const ChosenModules &jdkModules) {
  ProgramDescription description = application.description;
  llvm::append_range(description.jdkModules, llvm::make_first_range(jdkModules));
  for (auto [position, container] : llvm::enumerate(application.classPath.containers()))
    description.classPath.push_back({.path = embeddedPathOf(application.classPath, position),
                                     .isFolder = container.isFolder,
                                     .manifest = container.manifest.text()});
  for (auto [entry, module] : llvm::zip(description.classPath, application.modules))
    entry.module = module;
  failOn(continueFromSnapshot(pack.snapshot()));
  failOn(describeProgram(description));
}

/// An option under which the executable may run any code of the JDK, or null.
const char *openingOption(const Invocation &invocation) {
  if (invocation.interpretAll)
    return "--interpret-all";
  if (invocation.compile.insertsCounters)
    return "--profile-generate";
  return invocation.hasJit ? "--jit" : nullptr;
}

std::vector<Method *> startupMethods(const Pack &pack) {
  std::vector<Method *> methods;
  if (!llvm::sys::fs::exists(pack.startupProfile()))
    return methods;
  RecordedProfile profile = readProfiles(std::array{pack.startupProfile()});
  for (const auto &[key, counts] : profile.methods)
    if (Class *holder = peekClass(bootLoader(), key.holder))
      if (Method *method = holder->findMethod(key.name, key.descriptor))
        methods.push_back(method);
  return methods;
}

void writeText(const std::string &path, const Buffers &units) {
  std::string text;
  for (const auto &unit : units)
    text += unit->getBuffer();
  writeFile(path, text);
}

/// Each step leaves what the later ones need in the members.
class Build {
public:
  Build(const Invocation &invocation, const Pack &pack)
      : invocation(invocation), pack(pack),
        application(stages.run("reading the inputs", [&] { return openApplication(invocation, jdk); })) {}

  void run() {
    readOtherInputs();
    chooseWhatToStore();
    plan();
    // Both only read the VM, and after a small edit the compiler leaves a processor idle.
    bool isAlone = invocation.compile.jobs == 1 || invocation.compile.output != OutputKind::Object;
    std::launch launch = isAlone ? std::launch::deferred : std::launch::async | std::launch::deferred;
    std::future<PackUse> search =
        std::async(launch, findPackUse, std::cref(program), openingOption(invocation));
    Buffers units = stages.run("compiling", [&] { return compile(); });
    if (invocation.compile.output != OutputKind::Object)
      return writeText(invocation.output, units);
    use = stages.run("finding what is used", [&] { return search.get(); });
    assemble(std::move(units));
  }

private:
  void readOtherInputs() {
    recordings = stages.run("reading the profiles", [&] {
      return Recordings{readProfiles(invocation.profiles), readProfiles(std::array{pack.profile()})};
    });
    nativeCode = readNativeCode(invocation.nativeFiles, invocation.isStatic);
    checkOutput(invocation, classPath);
    if (!invocation.reproducer.empty())
      writeReproducer(invocation, application);
    if (!invocation.depfile.empty())
      writeDepfile(invocation, classPath);
  }

  /// From here on the VM sees what the executable will, and no more.
  void chooseWhatToStore() {
    references = stages.run("scanning classes", [&] { return findJdkReferences(classPath); });
    for (const std::string &service : application.usedServices)
      if (!jdkModuleOfClass(service).empty())
        references.linkedClasses.insert(*references.classes.insert(service).first);
    modules = chooseJdkModules(invocation, application, jdk, references);
    stages.run("checking seals and signatures", [&] { applyJarRules(application, pack); });
    stages.run("storing classes", [&] { programStore = std::make_unique<ProgramStore>(classPath, modules); });
  }

  LoadedClasses loadClasses() {
    startVm(pack, application, modules);
    loadMainClass(application);
    leaveSlackInMetadata(ampleSlack); // It is the likeliest to be edited.
    if (invocation.interpretAll)
      return {};
    std::vector<std::string> jdkClasses = findJdkClassesToCompile(application, jdk, references);
    for (const auto &[key, counts] : recordings.own.methods)
      if (std::string_view module = jdkModuleOfClass(key.holder); !module.empty() && !isPrebuilt(module))
        jdkClasses.push_back(key.holder);
    return loadProgramClasses(classPath, jdkClasses);
  }

  void plan() {
    LoadedClasses loaded = stages.run("loading classes", [&] { return loadClasses(); });
    stages.run("initializing classes", [&] { failOn(initializePureProgramClasses(loaded.classes)); });
    stages.run("planning", [&] {
      std::vector<Class *> recorded = defineRecordedClasses(recordings.own);
      llvm::append_range(loaded.classes, recorded);
      program = planProgram(loaded.classes, ProgramKind::Application, recordings,
                            !classPath.leavesClassesToLoader());
      sealRecordedClasses(recorded);
    });
    warnOfAbsentClasses(classPath, loaded, program);
    stages.run("freezing the heap", freezeSnapshot);
  }

  Buffers compile() {
    CompileOptions options = invocation.compile;
    if (invocation.report)
      options.onUnitCompiled = std::bind_front(addCompileTime, std::ref(compileTimes));
    return compileMethods(program, options);
  }

  void assemble(Buffers units) {
    if (invocation.compile.debugInfo && !units.empty())
      units.push_back(debug::writeDebugObject(pack.folder, invocation.compile));
    std::vector<Method *> likelyRun = startupMethods(pack);
    llvm::append_range(likelyRun, use.likelyRun);
    std::string packCode = invocation.compile.insertsCounters ? pack.countingCode() : pack.code();
    std::unique_ptr<llvm::MemoryBuffer> ownCode = archiveOf(std::exchange(units, {}));
    std::vector<Method *> stubbed = stages.run("dropping unused code", [&] {
      return dropCode(use.dropped, {llvm::MemoryBufferRef(asText(mapFile(packCode)), packCode), *ownCode});
    });
    for (const std::string &name : invocation.why)
      printWhy(name, use, modules, jdk);

    // A debugger would stop at each fault, and foreign code may handle them itself.
    std::vector<Stretch> cold;
    if (!invocation.compile.debugInfo && invocation.nativeFiles.empty())
      cold = stages.run("finding cold pages", [&] { return findColdStretches(use); });
    store = stages.run("bundling classes", [&] { return programStore->compact(use, jdk, pack); });
    PagePacker packer(cold, llvm::alignTo(layout::store + store.size(), packedSectionAlignment));
    ImageObject image = stages.run("writing the image", [&] {
      keepGeneratedClasses();
      return writeImageObject(detachSnapshot(), cold, store, stubbed);
    });
    std::string_view linked = stages.run("linking", [&] {
      return linkExecutable(pack, {.image = image,
                                   .packCode = packCode,
                                   .codeArchive = ownCode->getBuffer(),
                                   .likelyRun = likelyRun,
                                   .nativeCode = std::move(nativeCode),
                                   .isStatic = invocation.isStatic,
                                   .hasJit = invocation.hasJit});
    });
    finish(linked, std::move(packer));
  }

  void finish(std::string_view linked, PagePacker packer) {
    Executable file(linked);
    std::vector<std::string_view> pieces = stages.run("compacting", [&] {
      file.replaceWithView(storeSection, store);
      file.replace(packedSection, std::move(packer).pack(file.contentsOf(coldSection)));
      file.replace(coldSection, "");
      if (!invocation.compile.debugInfo)
        shortenSymbols(file);
      return file.layOut();
    });
    stages.run("writing the executable", [&] { writeExecutable(invocation.output, pieces); });
    if (invocation.report)
      printReport({classPath, program, use, compileTimes, linked, llvm::join(pieces, "")}, stages);
  }

  const Invocation &invocation;
  const Pack &pack;
  Stages stages;
  JdkModules jdk;
  Application application;
  const ClassPath &classPath = application.classPath;
  Recordings recordings;
  NativeCode nativeCode;
  JdkReferences references;
  ChosenModules modules;
  std::unique_ptr<ProgramStore> programStore;
  std::string_view store;
  Program program;
  CompileTimes compileTimes;
  PackUse use;
};

} // namespace

void buildProgram(const Invocation &invocation, const Pack &pack) {
  useStore(mapFile(pack.store()).data());
  Build(invocation, pack).run();
}

} // namespace jaot
