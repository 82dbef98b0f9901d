#include "compiler/driver/Report.h"

#include "compiler/driver/JdkModules.h"
#include "compiler/driver/Why.h"
#include "compiler/image/ImageObject.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Module.h"
#include "runtime/store/Jimage.h"
#include "runtime/store/Store.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Object/ELFObjectFile.h>
#include <llvm/Support/Format.h>

namespace jaot {
namespace {

using Sizes = std::map<std::string, uint64_t>;

constexpr size_t mostRows = 15;

void printSizes(std::string_view title, const Sizes &sizes) {
  std::vector<std::pair<uint64_t, std::string>> rows;
  for (const auto &[name, size] : sizes)
    rows.emplace_back(size, name);
  llvm::sort(rows, std::greater());
  if (rows.size() > mostRows + 1) {
    uint64_t rest = 0;
    for (const auto &[size, name] : llvm::drop_begin(rows, mostRows))
      rest += size;
    rows[mostRows] = {rest, concat(rows.size() - mostRows, " others")};
    rows.resize(mostRows + 1);
  }
  if (!rows.empty())
    llvm::outs() << title << '\n';
  for (const auto &[size, name] : rows)
    llvm::outs() << llvm::format("%10.1f kB  ", static_cast<double>(size) / 1000) << name << '\n';
}

std::unique_ptr<llvm::object::ObjectFile> openObject(std::string_view bytes) {
  return llvm::cantFail(llvm::object::ObjectFile::createObjectFile({bytes, "output"}));
}

const char *partOf(llvm::StringRef section) {
  constexpr std::pair<const char *, const char *> parts[] = {{".text.jaot", "compiled Java code"},
                                                             {metadataSection.name, "snapshot: classes"},
                                                             {heapSection.name, "snapshot: heap"},
                                                             {storeSection.name, "stored classes and files"},
                                                             {".symtab", "symbols (strip removes them)"},
                                                             {".strtab", "symbols (strip removes them)"},
                                                             {".debug", "debug information"}};
  for (auto [prefix, part] : parts)
    if (section.starts_with(prefix))
      return part;
  return "the runtime, and tables for compiled code";
}

Sizes sizesOfParts(std::string_view executable) {
  Sizes sizes;
  auto file = openObject(executable);
  for (const llvm::object::SectionRef &section : file->sections()) {
    if (!section.isBSS())
      sizes[partOf(llvm::cantFail(section.getName()))] += section.getSize();
  }
  return sizes;
}

Sizes sizesInStore(const ClassPath &classPath) {
  Sizes sizes;
  Jimage(jdkImage().data()).forEachResource([&](JimageResource &resource) {
    sizes[std::string(resource.module)] += resource.content.size();
  });
  for (const Container &container : classPath.containers()) {
    uint64_t &size =
        sizes[container.isFolder ? container.source + " (before compression)" : container.source];
    for (const Member &member : container.members)
      size += member.data.size();
  }
  return sizes;
}

void printCodeSizes(const BuildResult &build) {
  llvm::StringMap<uint64_t> symbolSizes;
  for (const auto &unit : build.units) {
    auto file = openObject(unit->getBuffer());
    for (llvm::object::ELFSymbolRef symbol : file->symbols())
      symbolSizes[llvm::cantFail(symbol.getName())] += symbol.getSize();
  }

  Sizes byOrigin;
  Sizes byPackage;
  for (const PlannedMethod &planned : build.program.methods) {
    std::string_view name = planned.method->holder->name;
    uint64_t size = symbolSizes.lookup(symbolOf(*planned.method));
    auto found = build.classPath.classes().find(name);
    std::string origin = found != build.classPath.classes().end()
                             ? build.classPath.containers()[found->second.container].source
                             : std::string(jdkModuleOfClass(name));
    byOrigin[origin.empty() ? "(lambdas and other generated classes)" : origin] += size;
    byPackage[packageNameOf(name).empty() ? "(unnamed package)" : withDots(packageNameOf(name))] += size;
  }
  printSizes("Code compiled in this build, by jar or module", byOrigin);
  printSizes("Code compiled in this build, by package", byPackage);
}

} // namespace

void printReport(const BuildResult &build, const Stages &stages) {
  showProgress("");
  printSizes(concat("The executable: ", build.executable.size(), " bytes"), sizesOfParts(build.executable));
  printSizes("Stored classes and files", sizesInStore(build.classPath));
  printCodeSizes(build);
  llvm::outs() << "Of the JDK pack's methods, " << build.use.dropped.size()
               << " are left to the interpreter: " << describeOpenness(build.use) << '\n';
  llvm::outs() << "The build: " << build.program.methods.size() << " methods\n";
  for (const StageTime &stage : stages.times)
    llvm::outs() << llvm::format("%10.3f s   %s\n", stage.elapsed.count(), stage.name);
}

} // namespace jaot
