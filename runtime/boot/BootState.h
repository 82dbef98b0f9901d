// What the build tells an executable about its program, through the snapshot.
#pragma once

#include "runtime/boot/Boot.h"
#include "runtime/loader/Class.h"
#include "runtime/support/FunctionRef.h"

namespace jaot {

struct PackedChunk;
struct RecordedClassTable;

/// Strings in the snapshot's metadata, each ended by a zero.
class SavedStrings {
public:
  void assign(std::span<const std::string> strings);
  std::vector<std::string> get() const;

private:
  CompactSpan<char> bytes;
};

struct BootState {
  Compact<Class> mainClass;
  Compact<Method> mainMethod;
  unsigned processorLevel;
  SavedStrings options;
  SavedStrings properties; // "java.class.path=..." and the like.
  Compact<RecordedClassTable> recordedClasses;
  CompactSpan<const PackedChunk> packedChunks;
};

inline BootState &bootState() { return persistentState<BootState>(Subsystem::Boot); }

/// Runs Java at build time, and turns what it throws into a message.
BootError tryJava(FunctionRef<void()> action);

/// Applies --add-opens, --add-exports or --enable-native-access, and ignores any other option.
void applyModuleOption(std::string_view option);

/// The arguments of the running executable, without its own name.
std::span<char *const> programArguments();
/// How long it has been running.
int64_t uptimeNanoseconds();

} // namespace jaot
