// A fault maps the 64 KB around it, and costs as much as ten thousand instructions. So the code that every
// run needs lies in one stretch: the linkage table, the start-up part of the runtime, and the first Java
// methods.
#include "compiler/image/LinkerScript.h"

#include "compiler/image/ImageObject.h"
#include "runtime/support/Concat.h"

namespace jaot {
namespace {

/// The runtime's sources that run between `main` and the exit of a program that prints a line.
constexpr std::string_view startupSources[] = {
    "Allocator",      "BootState",      "BuiltInLoaders", "CheckDeclarations",
    "Class",          "ClassLoader",    "Collector",      "CompiledCalls",
    "CoreClasses",    "Counters",       "Crash",          "Entries",
    "Exit",           "FileDescriptor", "FileStreams",    "Futex",
    "HeapObjects",    "Interpreter",    "Known",          "LargeObjects",
    "Launcher",       "Lifecycle",      "Loader",         "Loading",
    "MainStack",      "Metadata",       "Mirrors",        "MonitorTable",
    "Monitors",       "Mutex",          "Native",         "NativeLocale",
    "NewObjects",     "Nursery",        "Options",        "PlatformStrings",
    "PlatformThread", "Processor",      "Purity",         "Resources",
    "Safepoint",      "Signal",         "Signals",        "Sizing",
    "Space",          "Strings",        "Stubs",          "System",
    "Thread",         "ThreadObject",   "Tracing",        "Trials"};

constexpr std::string_view startupLibraryFiles[] = {"*/crt*.o",
                                                    "*/libgcc.a:_popcount*",
                                                    "*/libstdc++.a:chrono.o",
                                                    "*/libstdc++.a:del_op*",
                                                    "*/libstdc++.a:eh_alloc.o",
                                                    "*/libstdc++.a:new_op*",
                                                    "*/libstdc++.a:system_error.o"};

std::string startupCode() {
  std::string patterns =
      "*/libstdc++.a:*(.text.startup .text.startup.*)\n"; // --jit brings more constructors.
  for (std::string_view file : startupLibraryFiles)
    patterns += concat(file, "(.text .text.*)\n");
  for (std::string_view source : startupSources)
    patterns += concat("*/libjaotrt.a:", source, ".*.o(.text .text.*)\n");
  return patterns;
}

} // namespace

// Java code comes after all of the runtime's, as CodeTable.cpp assumes. An explicit load address starts a new
// segment, without which the gaps between the image's sections would be part of the file.
std::string linkerScript() {
  std::string script =
      "SECTIONS { .jaot.jit.text : { *(.jaot.jit.text) } } INSERT BEFORE .text;\nSECTIONS {\n";
  for (const char *name : {".init", ".fini", ".plt"})
    script += concat(name, " : { KEEP(*(", name, ")) }\n");
  script += concat(".text.start : {\n", startupCode(), "}\n");
  script += ".text.jaot : { *(.text.jaot .text.jaot.*) }\n} INSERT AFTER .text;\nSECTIONS {\n";
  script += ".jaot.jit.bss : { *(.jaot.jit.bss) }\n";
  for (auto [name, address] : imageSections)
    script += concat(name, ' ', address, " : AT(", address, ") { KEEP(*(", name, ")) }\n");
  return script + "} INSERT AFTER .bss;\n";
}

} // namespace jaot
