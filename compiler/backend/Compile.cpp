// Cuts the program into units and compiles them side by side. Each has an LLVM context of its own, and
// inlines from bytecode, so units share nothing but the frozen VM.
#include "compiler/backend/Compile.h"

#include "compiler/analysis/MethodTraits.h"
#include "compiler/backend/CodeGenerator.h"
#include "compiler/backend/MethodAddresses.h"
#include "compiler/backend/ObjectCache.h"
#include "compiler/backend/Recipe.h"
#include "compiler/passes/Pipeline.h"
#include "compiler/support/Bytes.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/support/Concat.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SmallVectorMemoryBuffer.h>
#include <llvm/Support/ThreadPool.h>
#include <llvm/Support/xxhash.h>
#include <llvm/Target/TargetMachine.h>

#include <mutex>

namespace jaot {
namespace {

using Buffer = std::unique_ptr<llvm::MemoryBuffer>;

struct UnitPlan {
  Tier tier;
  std::vector<Method *> methods;
  size_t size = 0;
};

/// Small units keep every processor busy, and an edit has little compiled again. Those of the pack are never
/// edited, and every link has to open them.
size_t unitSizeFor(const Program &program) {
  if (program.kind == ProgramKind::JdkPack)
    return 16'000;
  return program.isLarge() ? 1'500 : 600;
}

bool isAllQuick(const CompileOptions &options) {
  return options.level == OptimizationLevel::O0 || options.insertsCounters;
}

/// Most executables carry much of the pack's quick code, which a real register allocator makes a third
/// smaller.
Tier generatorFor(Tier tier, const Program &program, const CompileOptions &options) {
  return program.kind == ProgramKind::JdkPack && !isAllQuick(options) ? Tier::Optimized : tier;
}

/// A unit ends at a class whose name says so, which keeps the other units as they were when one class
/// changes.
std::vector<UnitPlan> partition(const Program &program, const CompileOptions &options) {
  size_t target = unitSizeFor(program);
  bool isQuick = isAllQuick(options);
  std::vector<UnitPlan> units;
  for (Tier tier : {Tier::Optimized, Tier::Quick}) {
    UnitPlan unit{tier};
    for (auto [method, planned] : llvm::drop_end(program.methods, isQuick ? program.refittedCount : 0)) {
      if ((isQuick ? Tier::Quick : planned) != tier)
        continue;
      bool startsClass = !unit.methods.empty() && unit.methods.back()->holder != method->holder;
      bool isBoundary =
          startsClass && llvm::xxh3_64bits(llvm::StringRef(method->holder->name.view())) % 4 == 0;
      if (options.output == OutputKind::Object && unit.size >= (isBoundary ? target : 3 * target))
        units.push_back(std::exchange(unit, {tier}));
      unit.methods.push_back(method);
      unit.size += method->isNative() ? 20 : method->bytecode()->bytes.size();
    }
    if (!unit.methods.empty())
      units.push_back(std::move(unit));
  }
  return units;
}

Buffer bufferOf(llvm::function_ref<void(llvm::raw_pwrite_stream &)> write) {
  llvm::SmallVector<char, 0> bytes;
  llvm::raw_svector_ostream out(bytes);
  write(out);
  return std::make_unique<llvm::SmallVectorMemoryBuffer>(std::move(bytes), false);
}

void verify(const llvm::Module &module) {
  if (llvm::verifyModule(module, &llvm::errs()))
    llvm::report_fatal_error("jaot made invalid IR");
}

/// Code generation asks this of the bytecode, so the IR does not tell.
std::string clearingSitesOf(std::span<Method *const> numbered) {
  std::string sites;
  for (auto [number, method] : llvm::enumerate(numbered))
    forEachInstruction(*method, [&](const Instruction &instruction) {
      if (asksForCollection(*method, instruction.offset))
        sites += concat(number, " asks at ", instruction.offset, ';');
      if (catchesOutOfMemory(*method, instruction.offset))
        sites += concat(number, " catches at ", instruction.offset, ';');
    });
  return sites;
}

/// A unit is looked for in the cache twice: by a recipe that lists what it was last made from, and
/// failing that by its IR, once the stages that read the VM are done.
class UnitCompiler {
public:
  UnitCompiler(const Program &program, const CompileOptions &options)
      : program(program), options(options), hierarchy(program), cache(options) {
    // A fingerprint leaves out the lines and names of variables.
    if (usesCache() && !options.debugInfo)
      fingerprints.emplace(program, hierarchy, options);
  }

  Buffer compile(const UnitPlan &plan) const {
    WatchedVm vm(plan.methods);
    Recipe recipe;
    if (!fingerprints)
      return runStages(plan, vm, recipe);
    std::string recipeKey =
        cache.keyOf(plan.tier, concat(fingerprints->ofWorld(), asText(bytesOfArray(idsOf(plan.methods)))));
    if (Buffer object = followRecipe(recipeKey))
      return object;
    Buffer object = runStages(plan, vm, recipe);
    recipe.ingredients = vm.ingredients();
    recipe.fingerprint = fingerprints->of(recipe.ingredients);
    cache.write(recipeKey, recipe.toBytes());
    return object;
  }

private:
  bool usesCache() const { return cache.isEnabled() && options.output == OutputKind::Object; }

  Buffer readObject(std::string_view key, std::span<Method *const> numbered) const {
    std::optional<std::string> object = cache.read(key);
    return object ? withMethodAddresses(*object, numbered) : nullptr;
  }

  Buffer followRecipe(std::string_view key) const {
    std::optional<Recipe> recipe = Recipe::fromBytes(cache.read(key).value_or(""));
    if (!recipe || recipe->fingerprint != fingerprints->of(recipe->ingredients))
      return nullptr;
    std::vector<Method *> numbered;
    for (MethodId id : recipe->numberedMethods)
      if (!numbered.emplace_back(fingerprints->methodWith(id)))
        return nullptr;
    return readObject(recipe->objectKey, numbered);
  }

  /// Gives the recipe its object's key and numbers.
  Buffer runStages(const UnitPlan &plan, WatchedVm &vm, Recipe &recipe) const {
    Tier generator = generatorFor(plan.tier, program, options);
    std::unique_ptr<llvm::TargetMachine> target = ir::makeTarget(options, generator);
    target->Options.SeparateNamedSections = program.isLinkedByMethod();
    ir::Unit unit("java", target->createDataLayout(), options.debugInfo, vm);
    unit.module.setTargetTriple(target->getTargetTriple());
    unit.context.usesMethodSymbols = options.output == OutputKind::Object;
    unit.context.setDiscardValueNames(options.output != OutputKind::LlvmIr);
    ir::Pipeline pipeline(unit, *target, plan.tier, program, options);

    const std::function<void()> stages[] = {
        [&] { pipeline.translate(plan.methods); },
        [&] { pipeline.optimizeJava(vm.watch(hierarchy)); },
        [&] { pipeline.lowerTypes(); },
        [&] { pipeline.optimize(); },
        [&] { pipeline.lower(); },
    };
    for (auto [stage, name] : llvm::zip_equal(stages, compileStages())) {
      stage();
      if (options.dumpAfter == name)
        break;
      if (usesCache() && name == lastStageThatReadsTheVm) {
        Buffer bitcode =
            bufferOf([&](llvm::raw_ostream &out) { llvm::WriteBitcodeToFile(unit.module, out, true); });
        std::span<Method *const> numbered = unit.context.methods();
        recipe.numberedMethods = idsOf(numbered);
        recipe.objectKey =
            cache.keyOf(plan.tier, concat(bitcode->getBuffer(), static_cast<int>(program.kind),
                                          static_cast<int>(generator), program.isLinkedByMethod() ? '+' : '-',
                                          clearingSitesOf(numbered)));
        if (Buffer object = readObject(recipe.objectKey, numbered))
          return object;
      }
    }
    if (options.output == OutputKind::LlvmIr)
      return bufferOf([&](llvm::raw_ostream &out) { unit.module.print(out, nullptr); });

    verify(unit.module);
    Buffer code = bufferOf(
        [&](llvm::raw_pwrite_stream &out) { ir::generateCode(unit.module, *target, options.output, out); });
    if (usesCache())
      cache.write(recipe.objectKey, code->getBuffer());
    return options.output == OutputKind::Object
               ? withMethodAddresses(code->getBuffer(), unit.context.methods())
               : std::move(code);
  }

  static constexpr std::string_view lastStageThatReadsTheVm = "types";

  const Program &program;
  const CompileOptions &options;
  Hierarchy hierarchy;
  ObjectCache cache;
  std::optional<Fingerprints> fingerprints; // If recipes are in use.
};

} // namespace

std::span<const char *const> compileStages() {
  static constexpr const char *names[] = {"frontend", "java", "types", "llvm", "lower"};
  return names;
}

llvm::Expected<std::vector<Buffer>> compileProgram(const Program &program, const CompileOptions &options) {
  if (llvm::Error error = ir::initializeCodeGenerator(options))
    return error;
  std::vector<UnitPlan> units = partition(program, options);
  std::vector<Buffer> results(units.size());
  if (units.empty())
    return results;

  UnitCompiler compiler(program, options);
  std::mutex progress;
  size_t done = 0;
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(options.jobs));
  for (size_t index = 0; index < units.size(); ++index) {
    pool.async([&, index] {
      auto start = std::chrono::steady_clock::now();
      results[index] = compiler.compile(units[index]);
      std::scoped_lock lock(progress);
      if (options.onUnitCompiled)
        options.onUnitCompiled(
            units[index].methods,
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
      if (options.onProgress)
        options.onProgress(++done, units.size());
    });
  }
  pool.wait();
  ObjectCache(options).prune();
  return results;
}

} // namespace jaot
