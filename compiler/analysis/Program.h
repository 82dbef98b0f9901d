// What gets compiled, and how hard.
#pragma once

#include "compiler/analysis/Growth.h"
#include "compiler/analysis/Profile.h"
#include "compiler/analysis/Sightings.h"

#include <span>
#include <string>
#include <vector>

namespace jaot {

enum class Tier : uint8_t { Quick, Optimized };

struct PlannedMethod {
  Method *method;
  Tier tier;
};

/// A class that an instruction names and nobody can load.
struct AbsentClass {
  std::string name;
  Method *user;
  uint32_t bytecodeIndex;
};

enum class ProgramKind : uint8_t { JdkPack, Application };

struct Program {
  std::vector<PlannedMethod> methods;
  /// So many of the last methods have code in the pack too, which only optimized code is better than.
  size_t refittedCount = 0;
  std::vector<AbsentClass> absentClasses;
  /// No class can be defined at run time that extends one of the application's; see Sealing.h.
  bool isSealed = false;
  ProgramKind kind = ProgramKind::Application;
  Profile profile;
  Sightings sightings; // None for the pack.
  Growth growth; // Unlimited for the pack, and for a large program, whose methods are optimized in bulk.

  /// Then most of its code is cold or unused, and the time to compile it counts.
  static bool isLarge(size_t methodCount) { return methodCount > 3000; }
  bool isLarge() const { return isLarge(methods.size() - refittedCount); }
  /// Whether the linker is to drop or order its methods one by one. That takes a section for each, and time.
  bool isLinkedByMethod() const {
    return kind == ProgramKind::JdkPack || !isLarge() || profile.hasOwnCounts();
  }
};

struct Recordings {
  RecordedProfile own; // From --profile-use.
  RecordedProfile jdk; // From the pack.
};

/// Links these loaded classes, resolves what their code refers to, interns its strings and links its call
/// sites, and sets Method::isCompiled on each method that it plans. This runs Java, so it comes before the
/// heap is frozen. `isWhole` says that the class path has no classes that only a loader of its own will find.
Program planProgram(std::span<Class *const> classes, ProgramKind kind, const Recordings &recordings = {},
                    bool isWhole = false);

/// The methods that the snapshot in use has code for, to be compiled again.
Program replanPack(const RecordedProfile &training);

} // namespace jaot
