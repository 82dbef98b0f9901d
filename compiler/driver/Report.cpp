#include "compiler/driver/Report.h"

#include "compiler/analysis/MethodTraits.h"
#include "compiler/backend/Compile.h"
#include "compiler/driver/ProgramStore.h"
#include "compiler/driver/Why.h"
#include "runtime/loader/Loading.h"
#include "runtime/loader/Messages.h"
#include "runtime/loader/Module.h"
#include "runtime/store/Jimage.h"
#include "runtime/store/Store.h"
#include "runtime/store/StoreFormat.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Object/ELFObjectFile.h>
#include <llvm/Support/Format.h>

namespace jaot {
namespace {

constexpr size_t mostRows = 15;

struct Costs {
  uint64_t code = 0;
  uint64_t metadata = 0;
  uint64_t stored = 0;
  double seconds = 0;

  uint64_t bytes() const { return code + metadata + stored; }

  Costs &operator+=(const Costs &other) {
    code += other.code;
    metadata += other.metadata;
    stored += other.stored;
    seconds += other.seconds;
    return *this;
  }
};

using Table = std::map<std::string, Costs, std::less<>>;

double kilobytes(uint64_t bytes) { return static_cast<double>(bytes) / 1000; }

/// The largest rows, and then the slowest to compile.
void printTable(std::string_view title, const Table &table) {
  std::vector<std::pair<std::string, Costs>> rows(table.begin(), table.end());
  llvm::sort(rows,
             [](const auto &left, const auto &right) { return left.second.bytes() > right.second.bytes(); });
  auto rest = rows.begin() + static_cast<ptrdiff_t>(std::min(rows.size(), mostRows));
  std::sort(rest, rows.end(),
            [](const auto &left, const auto &right) { return left.second.seconds > right.second.seconds; });
  for (size_t slow = 0; slow < mostRows / 3 && rest != rows.end() && rest->second.seconds > 0; ++slow)
    ++rest;
  if (rows.end() - rest > 1) {
    for (const auto &[name, costs] : llvm::make_range(rest + 1, rows.end()))
      rest->second += costs;
    rest->first = concat(rows.end() - rest, " others");
    rows.erase(rest + 1, rows.end());
  }

  llvm::outs() << "\n   code kB  classes kB   stored kB  compile s  " << title << '\n';
  for (const auto &[name, costs] : rows)
    llvm::outs() << llvm::format("%10.1f  %10.1f  %10.1f  %9.2f  ", kilobytes(costs.code),
                                 kilobytes(costs.metadata), kilobytes(costs.stored), costs.seconds)
                 << name << '\n';
}

std::unique_ptr<llvm::object::ObjectFile> openObject(std::string_view bytes) {
  return llvm::cantFail(llvm::object::ObjectFile::createObjectFile({bytes, "output"}));
}

const char *partOf(llvm::StringRef section) {
  constexpr std::pair<const char *, const char *> parts[] = {{".text.jaot", "compiled Java code"},
                                                             {"jaot_calls", "tables for compiled code"},
                                                             {"jaot_functions", "tables for compiled code"},
                                                             {".jaot.metadata", "snapshot: classes"},
                                                             {".jaot.heap", "snapshot: heap"},
                                                             {".jaot.packed", "snapshot: compressed pages"},
                                                             {".jaot.store", "stored classes and files"},
                                                             {".symtab", "symbols (strip removes them)"},
                                                             {".strtab", "symbols (strip removes them)"},
                                                             {".debug", "debug information"}};
  for (auto [prefix, part] : parts)
    if (section.starts_with(prefix))
      return part;
  return "the runtime";
}

void printParts(std::string_view executable) {
  std::map<std::string_view, uint64_t> sizes;
  auto file = openObject(executable);
  for (const llvm::object::SectionRef &section : file->sections()) {
    if (!section.isBSS())
      sizes[partOf(llvm::cantFail(section.getName()))] += section.getSize();
  }
  std::vector<std::pair<std::string_view, uint64_t>> rows(sizes.begin(), sizes.end());
  llvm::sort(llvm::reverse(rows), llvm::less_second());
  llvm::outs() << "The executable: " << executable.size() << " bytes\n";
  for (auto [part, size] : rows)
    llvm::outs() << llvm::format("%10.1f kB  ", kilobytes(size)) << part << '\n';
}

/// Without what classes share: descriptors, the names of members and interface tables.
uint64_t metadataSizeOf(const Class &klass) {
  return sizeof(Class) + klass.name.view().size() + klass.methods.size() * sizeof(Method) +
         klass.fields.size() * sizeof(Field) +
         klass.vtable.size() * (sizeof(CodeAddress) + sizeof(Compact<Method>)) + klass.keptBytes.size();
}

class Ledger {
public:
  explicit Ledger(const BuildResult &build) : build(build) {
    addClasses();
    addStore();
  }

  Table byOrigin;
  Table byPackage;

private:
  void add(std::string_view origin, std::string_view path, const Costs &costs) {
    byOrigin[std::string(origin)] += costs;
    byPackage[packageNameOf(path).empty() ? "(unnamed package)" : withDots(packageNameOf(path))] += costs;
  }

  /// A generated class counts with the class that it was made for.
  std::string_view originOf(const Class &klass) const {
    if (klass.module->isJdk && klass.module->isNamed())
      return klass.module->name;
    std::string_view name = klass.name;
    auto found = build.classPath.classes().find(klass.inStore ? name : name.substr(0, name.rfind("$$")));
    if (found == build.classPath.classes().end())
      return "(generated classes)";
    return build.classPath.containers()[found->second.container].source;
  }

  void addClasses() {
    llvm::StringMap<uint64_t> codeSizes;
    auto file = openObject(build.linked);
    for (llvm::object::ELFSymbolRef symbol : file->symbols())
      codeSizes[llvm::cantFail(symbol.getName())] = symbol.getSize();
    forEachClass([&](Class &klass) {
      if (klass.isArray() || klass.isPrimitive())
        return;
      Costs costs{.metadata = metadataSizeOf(klass), .seconds = build.compileTimes.lookup(&klass)};
      for (const Method &method : klass.methods)
        costs.code += method.isCompiled ? codeSizes.lookup(symbolOf(method)) : 0;
      add(originOf(klass), klass.name, costs);
    });
  }

  /// The classes that are read from a bundle share it by their sizes.
  void addJdk() {
    std::span<const Bundle> bundles = currentStore().table<Bundle>(currentStore().header().bundles);
    std::vector<uint64_t> totals(bundles.size());
    Jimage image(jdkImage().data());
    image.forEachResource([&](JimageResource &resource) {
      if (auto place = markedAs<BundledClass>(resource.content); place && resource.isCompressed)
        totals[place->bundle] += resource.size;
    });
    image.forEachResource([&](JimageResource &resource) {
      uint64_t stored = resource.content.size();
      if (auto place = markedAs<BundledClass>(resource.content); place && resource.isCompressed)
        stored += uint64_t{bundles[place->bundle].frame.size} * resource.size / totals[place->bundle];
      add(resource.module, resource.path, {.stored = stored});
    });
  }

  void addStore() {
    addJdk();
    for (auto [position, container] : llvm::enumerate(build.classPath.containers())) {
      std::string root = embeddedPathOf(build.classPath, position);
      for (const Member &member : container.members)
        add(container.source, member.path,
            {.stored =
                 container.isFolder ? storedSizeOf(concat(root, '/', member.path)) : member.data.size()});
    }
  }

  const BuildResult &build;
};

} // namespace

void addCompileTime(CompileTimes &times, std::span<Method *const> methods, double seconds) {
  double total = 0;
  for (const Method *method : methods)
    total += traitsOf(*method).size;
  for (const Method *method : methods)
    times[method->holder] += seconds * traitsOf(*method).size / total;
}

void printReport(const BuildResult &build, const Stages &stages) {
  showProgress("");
  printParts(build.executable);
  llvm::outs() << "Of the JDK pack's methods, " << build.use.dropped.size()
               << " are left to the interpreter: " << describeOpenness(build.use) << '\n';
  Ledger ledger(build);
  printTable("by jar or module", ledger.byOrigin);
  printTable("by package", ledger.byPackage);
  llvm::outs() << "\nThe build: " << build.program.methods.size() << " methods\n";
  for (const StageTime &stage : stages.times)
    llvm::outs() << llvm::format("%10.3f s   %s\n", stage.elapsed.count(), stage.name);
}

} // namespace jaot
