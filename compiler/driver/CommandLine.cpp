#include "compiler/driver/CommandLine.h"

#include "compiler/driver/Pack.h"
#include "compiler/inputs/ArgumentFiles.h"
#include "compiler/support/Diagnostics.h"
#include "compiler/support/Suggest.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Option/OptTable.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/X86TargetParser.h>

using namespace llvm::opt;

namespace jaot {
namespace {

enum OptionId : uint8_t {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include "Options.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE

constexpr OptTable::Info optionInfos[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

struct OptionTable : GenericOptTable {
  OptionTable() : GenericOptTable(OptionStrTable, OptionPrefixesTable, optionInfos) {}
};

constexpr const char *usage = "jaot [OPTION|@FILE]... Main.class | app.jar | Main.java\n"
                              "       jaot [OPTION|@FILE]... -cp PATH a.b.Main\n"
                              "       jaot [OPTION|@FILE]... [-p PATH] -m MODULE[/CLASS]";

void rejectUnknownOptions(const OptionTable &table, const InputArgList &arguments) {
  if (const Arg *unsupported = arguments.getLastArg(OPT_UnsupportedGroup))
    failUsage(unsupported->getSpelling(), " is not supported by this version of jaot");
  for (const Arg *unknown : arguments.filtered(OPT_UNKNOWN)) {
    std::string typed = unknown->getAsString(arguments);
    std::string nearest;
    if (table.findNearest(typed, nearest) <= 2)
      failUsage("unknown option ", typed, note, "did you mean ", nearest, '?');
    failUsage("unknown option ", typed, note, "jaot --help lists the options");
  }
}

std::vector<std::string> commaSeparated(const InputArgList &arguments, OptionId option) {
  std::vector<std::string> names;
  for (const std::string &list : arguments.getAllArgValues(option))
    for (llvm::StringRef name : llvm::split(list, ','))
      if (!name.trim().empty())
        names.emplace_back(name.trim());
  return names;
}

std::vector<std::string> packageGrants(const InputArgList &arguments, OptionId option,
                                       std::string_view name) {
  std::vector<std::string> grants = arguments.getAllArgValues(option);
  for (llvm::StringRef grant : grants)
    if (auto [package, targets] = grant.split('='); targets.empty() || package.split('/').second.empty())
      failUsage(name, " takes module/package=target, not ", grant, note, "the class path is ALL-UNNAMED");
  return grants;
}

OptimizationLevel levelOf(llvm::StringRef text) {
  auto level = llvm::StringSwitch<std::optional<OptimizationLevel>>(text)
                   .Case("0", OptimizationLevel::O0)
                   .Cases({"", "1", "2"}, OptimizationLevel::O2)
                   .Case("3", OptimizationLevel::O3)
                   .Case("s", OptimizationLevel::Os)
                   .Default(std::nullopt);
  if (!level)
    failUsage("unknown level -O", text, note, "choose -O0, -O2, -O3 or -Os");
  return *level;
}

std::string cpuOf(llvm::StringRef name) {
  if (name == "native")
    return llvm::sys::getHostCPUName().str();
  llvm::SmallVector<llvm::StringRef> known;
  llvm::X86::fillValidCPUArchList(known, /*Only64Bit=*/true);
  if (!llvm::is_contained(known, name)) {
    Suggestion suggestion(name);
    for (llvm::StringRef candidate : known)
      suggestion.consider(candidate);
    failUsage("unknown processor -march=", name, suggestion.text());
  }
  return name.str();
}

/// The level of the x86-64 psABI that a processor reaches.
unsigned levelOfCpu(llvm::StringRef cpu) {
  llvm::SmallVector<llvm::StringRef> features;
  llvm::X86::getFeaturesForCPU(cpu, features);
  auto has = [&](llvm::StringRef feature) { return unsigned{llvm::is_contained(features, feature)}; };
  return 1 + has("sse4.2") + has("avx2") + has("avx512vl");
}

unsigned requiredProcessorLevel(const std::string &cpu) {
  if (levelOfCpu(cpu) < levelOfCpu(prebuiltCpu))
    warn("the JDK's code was built for ", prebuiltCpu, ", so the executable needs that despite -march=", cpu,
         note, "build jaot with -DJAOT_CPU=", cpu);
  return std::max(levelOfCpu(cpu), levelOfCpu(prebuiltCpu));
}

CompileOptions compileOptionsOf(const InputArgList &arguments) {
  CompileOptions options;
  options.level = levelOf(arguments.getLastArgValue(OPT_Optimize));
  options.cpu = cpuOf(arguments.getLastArgValue(OPT_Cpu, prebuiltCpu));
  options.debugInfo = arguments.hasArg(OPT_Debug);
  options.insertsCounters = arguments.hasArg(OPT_ProfileGenerate);
  if (const Arg *jobs = arguments.getLastArg(OPT_Jobs);
      jobs && !llvm::to_integer(jobs->getValue(), options.jobs))
    failUsage("-j takes a number, not ", jobs->getValue());

  if (const Arg *emit = arguments.getLastArg(OPT_Emit)) {
    std::string_view kind = emit->getValue();
    if (kind != "llvm" && kind != "asm")
      failUsage("--emit takes llvm or asm, not ", kind);
    options.output = kind == "llvm" ? OutputKind::LlvmIr : OutputKind::Assembly;
  }
  if (const Arg *stage = arguments.getLastArg(OPT_DumpAfter)) {
    options.dumpAfter = stage->getValue();
    options.output = OutputKind::LlvmIr;
    if (!llvm::is_contained(compileStages(), options.dumpAfter))
      failUsage("unknown stage ", options.dumpAfter, note, "the stages are ",
                llvm::join(compileStages(), ", "));
  }
  return options;
}

ProgramDescription descriptionOf(const InputArgList &arguments) {
  ProgramDescription program{.addOpens = packageGrants(arguments, OPT_AddOpens, "--add-opens"),
                             .addExports = packageGrants(arguments, OPT_AddExports, "--add-exports"),
                             .enableNativeAccess = commaSeparated(arguments, OPT_EnableNativeAccess)};
  for (const Arg *option : arguments.filtered(OPT_VmGroup))
    if (BootError error = checkVmOption(program.vmOptions.emplace_back(option->getAsString(arguments))))
      failUsage(*error);
  return program;
}

std::vector<std::string> portableOptionsOf(const InputArgList &arguments) {
  constexpr OptionId namingFiles[] = {OPT_INPUT,   OPT_Jar,      OPT_ClassPath,  OPT_ModulePath,
                                      OPT_Module,  OPT_Link,     OPT_ProfileUse, OPT_Output,
                                      OPT_Depfile, OPT_Reproduce};
  ArgStringList words;
  for (const Arg *argument : arguments)
    if (!llvm::is_contained(namingFiles, argument->getOption().getID()))
      argument->render(arguments, words);
  return {words.begin(), words.end()};
}

Invocation invocationOf(const InputArgList &arguments) {
  Invocation invocation{.inputs = arguments.getAllArgValues(OPT_INPUT),
                        .jar = arguments.getLastArgValue(OPT_Jar).str(),
                        .modulePath = arguments.getLastArgValue(OPT_ModulePath).str(),
                        .module = arguments.getLastArgValue(OPT_Module).str(),
                        .addModules = commaSeparated(arguments, OPT_AddModules),
                        .limitModules = commaSeparated(arguments, OPT_LimitModules),
                        .nativeFiles = arguments.getAllArgValues(OPT_Link),
                        .profiles = arguments.getAllArgValues(OPT_ProfileUse),
                        .program = descriptionOf(arguments),
                        .depfile = arguments.getLastArgValue(OPT_Depfile).str(),
                        .reproducer = arguments.getLastArgValue(OPT_Reproduce).str(),
                        .portableOptions = portableOptionsOf(arguments),
                        .compile = compileOptionsOf(arguments),
                        .isStatic = arguments.hasArg(OPT_Static),
                        .interpretAll = arguments.hasArg(OPT_InterpretAll),
                        .report = arguments.hasArg(OPT_Report),

                        .hasJit = arguments.hasArg(OPT_Jit),
                        .why = arguments.getAllArgValues(OPT_Why)};
  invocation.program.processorLevel = requiredProcessorLevel(invocation.compile.cpu);
  if (const Arg *classPath = arguments.getLastArg(OPT_ClassPath))
    invocation.classPath = classPath->getValue();
  invocation.output =
      arguments.getLastArgValue(OPT_Output, invocation.compile.output == OutputKind::Object ? "a.out" : "-");
  return invocation;
}

} // namespace

std::string versionText() { return "jaot " JAOT_VERSION " (Java 25, LLVM " LLVM_VERSION_STRING ")\n"; }

std::optional<Invocation> parseCommandLine(const std::vector<std::string> &arguments) {
  std::vector<std::string> argumentFiles;
  std::vector<std::string> words = expandArgumentFiles(arguments, argumentFiles);
  auto pointers =
      llvm::to_vector(llvm::map_range(words, [](const std::string &word) { return word.c_str(); }));

  OptionTable table;
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
  InputArgList parsed = table.ParseArgs(pointers, missingIndex, missingCount);
  if (missingCount > 0)
    failUsage(words[missingIndex], " needs a value");
  rejectUnknownOptions(table, parsed);

  if (parsed.hasArg(OPT_Help)) {
    table.printHelp(llvm::outs(), usage, "Compiles a Java program to one native executable.");
    return std::nullopt;
  }
  if (parsed.hasArg(OPT_Version)) {
    llvm::outs() << versionText();
    return std::nullopt;
  }
  Invocation invocation = invocationOf(parsed);
  invocation.argumentFiles = std::move(argumentFiles);
  return invocation;
}

} // namespace jaot
