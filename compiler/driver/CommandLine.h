// What the user asked for.
#pragma once

#include "compiler/backend/Compile.h"
#include "runtime/boot/Boot.h"

namespace jaot {

struct Invocation {
  /// Class files, jars, source files, or a class's name.
  std::vector<std::string> inputs;
  std::string jar;
  std::optional<std::string> classPath;
  std::string modulePath;
  std::string module; // "name" or "name/class".
  std::vector<std::string> addModules;
  std::vector<std::string> limitModules;
  std::vector<std::string> nativeFiles;
  std::vector<std::string> profiles;
  std::vector<std::string> argumentFiles;
  /// The part that the command line settles.
  ProgramDescription program;

  std::string output;
  std::string depfile;
  std::string reproducer;
  /// The options that name no file, for the reproducer.
  std::vector<std::string> portableOptions;
  CompileOptions compile;
  bool isStatic = false;
  bool interpretAll = false;
  bool report = false;

  bool hasJit = false;
  /// Classes and methods to explain the presence of.
  std::vector<std::string> why;
};

/// Empty if the command line asked only for --help or --version, which this prints.
std::optional<Invocation> parseCommandLine(const std::vector<std::string> &arguments);

std::string versionText();

} // namespace jaot
