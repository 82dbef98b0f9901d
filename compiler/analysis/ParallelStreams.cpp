#include "compiler/analysis/ParallelStreams.h"

#include "compiler/analysis/Constants.h"
#include "compiler/analysis/MethodTraits.h"
#include "runtime/boot/NamePatterns.h"
#include "runtime/loader/Resolution.h"

namespace jaot {
namespace {

/// What builds a pipeline, as against what runs one.
constexpr std::string_view builders[] = {"java/util/Arrays",        "java/util/Spliterators",
                                         "java/util/stream/*",      "!java/util/stream/Abstract*",
                                         "!java/util/stream/Nodes", "!java/util/stream/StreamSupport"};

constexpr std::pair<std::string_view, std::string_view> implementations[] = {
    {"java/util/stream/DoubleStream", "java/util/stream/DoublePipeline"},
    {"java/util/stream/IntStream", "java/util/stream/IntPipeline"},
    {"java/util/stream/LongStream", "java/util/stream/LongPipeline"},
    {"java/util/stream/Stream", "java/util/stream/ReferencePipeline"}};

class StageSearch {
public:
  explicit StageSearch(Sightings &sightings) : sightings(sightings) {}

  void search(Method *method) {
    if (!method || !seen.insert(method).second)
      return;
    forEachInstruction(*method, [&](const Instruction &instruction) {
      if (Method *callee = calleeOf(*method, instruction))
        followCall(*callee);
      else if (instruction.opcode == Opcode::New)
        followNew(peekResolvedClass(*method->holder, instruction.index));
      else if (Class *lambda = generatedClassOf(*method, instruction))
        sightings.instantiated.insert(lambda);
    });
  }

private:
  void followCall(Method &callee) {
    if (callee.holder->name == "java/util/Collection" &&
        (callee.name == "stream" || callee.name == "parallelStream"))
      return search(jdkClass("java/util/ArrayList").findMethod("spliterator"));
    for (auto [type, implementation] : implementations)
      if (callee.isAbstract() && callee.holder->name == type)
        return search(jdkClass(implementation).findMethod(callee.name, callee.descriptor));
    if (matchesPatterns(builders, callee.holder->name))
      search(&callee);
  }

  void followNew(Class *klass) {
    if (!klass || !klass->isJdk())
      return;
    if (klass->isSubtypeOf(jdkClass("java/util/stream/Sink")))
      sightings.instantiated.insert(klass);
    for (Method &method : klass->methods) {
      if (method.name == "opWrapSink" || method.name == "makeSink")
        search(&method);
      else if (method.name == "forEachRemaining" && method.isCompiled && traitsOf(method).hasLoop)
        sightings.parallelLoops.insert(&method);
    }
  }

  Sightings &sightings;
  llvm::DenseSet<const Method *> seen;
};

} // namespace

bool makesStreamParallel(const Method &callee) {
  return callee.holder->isJdk() && (callee.name == "parallel" || callee.name == "parallelStream");
}

void sightParallelStreams(Method &method, Sightings &sightings) { StageSearch(sightings).search(&method); }

} // namespace jaot
