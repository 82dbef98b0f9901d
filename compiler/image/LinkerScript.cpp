// A fault maps the 64 KB around it, and costs as much as ten thousand instructions. So the code that every
// run needs lies in one stretch: the linkage table, the start-up part of the runtime, and the first Java
// methods.
#include "compiler/image/LinkerScript.h"

#include "runtime/heap/Layout.h"
#include "runtime/support/Concat.h"

namespace jaot {
namespace {

constexpr std::string_view startupFiles[] = {"*/crt*.o",
                                             "*/libgcc.a:_popcount*",
                                             "*/libjaotrt.a:Startup.o",
                                             "*/libstdc++.a:chrono.o",
                                             "*/libstdc++.a:del_op*",
                                             "*/libstdc++.a:eh_alloc.o",
                                             "*/libstdc++.a:new_op*",
                                             "*/libstdc++.a:system_error.o"};

std::string startupCode() {
  std::string patterns = "*/lib*.a:*(.text.startup .text.startup.*)\n"; // --jit brings more constructors.
  for (std::string_view file : startupFiles)
    patterns += concat(file, "(.text .text.*)\n");
  return patterns;
}

} // namespace

// Java code comes after all of the runtime's, as CodeTable.cpp assumes. An explicit load address starts a new
// segment, without which the gaps between the image's sections would be part of the file.
std::string linkerScript(std::span<const ImageSection> mapped) {
  std::string script =
      "SECTIONS { .jaot.jit.text : { *(.jaot.jit.text) } } INSERT BEFORE .text;\nSECTIONS {\n";
  for (const char *name : {".init", ".fini", ".plt"})
    script += concat(name, " : { KEEP(*(", name, ")) }\n");
  script += concat(".text.start : {\n", startupCode(), "}\n");
  script += ".text.jaot : { *(.text.jaot .text.jaot.*) }\n} INSERT AFTER .text;\nSECTIONS {\n";
  script += ".jaot.jit.bss : { *(.jaot.jit.bss) }\n";
  auto place = [&](std::string_view name, uintptr_t address) {
    script += concat(name, ' ', address, " : AT(", address, ") { KEEP(*(", name, ")) }\n");
  };
  for (const ImageSection &section : mapped)
    place(section.name, section.stretch.start);
  place(storeSection, layout::store);
  script += concat(packedSection, " : { KEEP(*(", packedSection, ")) }\n");
  return script + "} INSERT AFTER .bss;\n";
}

} // namespace jaot
