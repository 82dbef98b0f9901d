// When to compile, and how hard.
#include "runtime/boot/Options.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/interpreter/Routine.h"
#include "runtime/jit/CompileQueue.h"
#include "runtime/profile/InterpretedCounts.h"

#include <algorithm>

namespace jaot::jit {
namespace {

constexpr size_t defaultThreshold = 2000; // In calls.
constexpr size_t backEdgesPerCall = 10;
constexpr size_t quickCallsPerCall = 50;
/// A method that is called this often will soon be called again, and its loops need no entry of their own.
constexpr uint64_t frequentCalls = 20;
/// LLVM would take seconds over more bytecode than this.
constexpr size_t maxOptimizedSize = 8000;
constexpr unsigned maxRecompilations = 4;

size_t bytecodeSizeOf(const Candidate &candidate) {
  return candidate.loop ? candidate.loop->end - candidate.loop->header
                        : candidate.method.bytecode()->bytes.size();
}

/// Quick code cannot be left in the middle of a loop, so what has one goes straight to the optimizer.
Level nextLevelOf(const Candidate &candidate) {
  if (bytecodeSizeOf(candidate) > maxOptimizedSize)
    return Level::Quick;
  bool hasLoops = candidate.loop || !interpreter::routineOf(candidate.method).loops.empty();
  return hasLoops || candidate.level != Level::Interpreted ? Level::Optimized : Level::Quick;
}

void noteHot(Candidate &candidate) {
  candidate.restartCountdown();
  if (isRecordingProfile())
    keepForProfile(*candidate.method.holder);
}

} // namespace

Candidate::Candidate(Method &method, std::optional<LoopRange> loop) : method(method), loop(loop) {
  restartCountdown();
}

void Candidate::restartCountdown() {
  size_t threshold = std::min<size_t>(vmOptions().jitThreshold ?: defaultThreshold, INT32_MAX);
  size_t factor = level == Level::Quick ? quickCallsPerCall : loop && !entry ? backEdgesPerCall : 1;
  countdown = static_cast<int32_t>(std::min<size_t>(threshold * factor, INT32_MAX));
}

bool isWatching() { return hasCompiler() || isRecordingProfile(); }

void onHotMethod(Candidate &method) {
  noteHot(method);
  if (Level next = nextLevelOf(method); next != method.level)
    requestCompilation(method, next);
}

void onHotLoop(Candidate &loop, Candidate &method, uint64_t calls) {
  noteHot(loop);
  if (calls >= frequentCalls && !method.entry && !method.hasFailed)
    requestCompilation(method, nextLevelOf(method));
  else if (!loop.entry)
    requestCompilation(loop, nextLevelOf(loop));
}

void onOutdatedCode(Candidate &candidate) {
  candidate.restartCountdown();
  Level level = candidate.level;
  if (level == Level::Interpreted || candidate.isPending() || candidate.recompilations >= maxRecompilations)
    return;
  if (++candidate.recompilations == maxRecompilations && candidate.loop)
    candidate.loop->leavesAtUnresolved = false;
  requestCompilation(candidate, nextLevelOf(candidate));
}

} // namespace jaot::jit
