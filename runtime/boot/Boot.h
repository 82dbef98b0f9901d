// The life of the VM, from the pack's build to an executable's exit.
//
//   the pack:    bootJdk, load its classes, initializePureJdkClasses, plan, freezeSnapshot, compile,
//                saveSnapshot
//   a program:   continueFromSnapshot, describeProgram, load its classes, chooseMainClass,
//                initializePureProgramClasses, plan, freezeSnapshot, compile, detachSnapshot
//   executable:  jaotMain
//
// The build-time functions run on one thread, which the first of them attaches. They read the store.
#pragma once

#include "runtime/heap/Layout.h"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jaot {

struct Class;
struct Loader;
struct Object;

/// Empty on success; otherwise one message for the user.
using BootError = std::optional<std::string>;

/// Makes a VM from nothing, and takes the JDK as far as a system class loader.
[[nodiscard]] BootError bootJdk();
/// Runs those initializers of the loaded JDK classes whose results cannot depend on the machine.
[[nodiscard]] BootError initializePureJdkClasses();

/// For each of layout::snapshotRegions.
using SnapshotBytes = std::array<std::span<const uint8_t>, std::size(layout::snapshotRegions)>;

SnapshotBytes snapshotBytes();

/// Moves all that lives into the snapshot. No Java may run afterwards, and no stack may hold a reference.
void freezeSnapshot();
/// After freezeSnapshot. An executable maps every region writable.
SnapshotBytes detachSnapshot();
/// Detaches the snapshot and writes it.
[[nodiscard]] BootError saveSnapshot(const std::string &path);
/// Makes a VM from what saveSnapshot wrote.
[[nodiscard]] BootError continueFromSnapshot(const std::string &path);

/// One of the program's modules. Names are binary.
struct ModuleDescription {
  std::vector<std::string> packages;
  std::vector<uint8_t> moduleInfo;
  // The rest describe an automatic module, which has no module-info.class.
  std::string name;
  std::string version;
  std::string mainClass;
  std::vector<std::string> services; // Each is a service and then its providers, between spaces.

  bool isAutomatic() const { return moduleInfo.empty(); }
};

/// A jar or folder of the program.
struct PathEntry {
  std::string path; // Below embeddedRoot.
  bool isFolder = false;
  std::string manifest; // The text of its META-INF/MANIFEST.MF, if it has one.
  std::optional<ModuleDescription> module;
};

struct ProgramDescription {
  /// The resolved modules of the module path, and then the class path proper.
  std::vector<PathEntry> classPath;
  /// The JDK modules that the executable carries; the others leave the boot layer.
  std::vector<std::string> jdkModules;
  /// Those of them that join the boot layer even if they are not in it by default.
  std::vector<std::string> jdkRoots;
  std::string mainModule; // Empty unless -m named one.
  /// Each is "module/package=target[,target]", where a target may be ALL-UNNAMED.
  std::vector<std::string> addOpens;
  std::vector<std::string> addExports;
  /// Module names, or ALL-UNNAMED.
  std::vector<std::string> enableNativeAccess;
  /// Built-in defaults, such as "-Dk=v" and "-Xmx1g". They pass checkVmOption.
  std::vector<std::string> vmOptions;
  /// What its code needs; see Processor.h.
  unsigned processorLevel = 1;
};

[[nodiscard]] BootError checkVmOption(std::string_view option);
/// Comes before any class of the program is loaded.
[[nodiscard]] BootError describeProgram(const ProgramDescription &program);
/// Takes a binary name. Fails as `java` would: over a class that cannot be loaded, or has no main method.
[[nodiscard]] BootError chooseMainClass(std::string_view name);
/// Runs those initializers of the program's classes that nobody could tell from running when the JVMS says.
[[nodiscard]] BootError initializePureProgramClasses(std::span<Class *const> classes);

Loader &platformLoader();
Loader &applicationLoader();

/// For the application loader, about to define a class from the store: defines its Package, and returns its
/// ProtectionDomain.
Object *prepareProgramClass(std::string_view name);

/// An executable's `main`.
extern "C" int jaotMain(int argc, char **argv);

} // namespace jaot
