#include "compiler/driver/ProgramStore.h"

#include "compiler/inputs/ClassNames.h"
#include "compiler/store/Bundler.h"
#include "compiler/store/Compressor.h"
#include "compiler/support/Files.h"
#include "runtime/store/Store.h"
#include "runtime/support/Concat.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Path.h>

namespace jaot {
namespace {

constexpr int folderCompression = 6;

/// The names of zones, currencies and places. The module's providers stay, as the boot layer names them, and
/// so do the formats of numbers and dates, which the JDK's exceptions use.
bool isLocaleData(const JimageResource &resource) {
  return resource.module == localeDataModule && resource.path.starts_with("sun/util/resources/") &&
         resource.path.contains("/ext/");
}

std::span<const uint8_t> dictionary() { return currentStore().bytes(currentStore().header().dictionary); }

std::vector<JimageResource> resourcesOf(const ChosenModules &modules) {
  std::vector<JimageResource> resources;
  Jimage(jdkImage().data()).forEachResource([&](JimageResource &resource) {
    if (modules.contains(resource.module))
      resources.push_back(std::move(resource));
  });
  return resources;
}

void addClassPath(StoreWriter &writer, const ClassPath &classPath) {
  Compressor compressor(dictionary(), folderCompression);
  llvm::DenseMap<const Member *, StoredData> stored;
  for (auto [position, container] : llvm::enumerate(classPath.containers())) {
    std::string path = embeddedPathOf(classPath, position);
    if (container.isFolder) {
      writer.addFile(path + '/', {});
      for (const Member &member : container.members) {
        StoredData &data = stored[&member];
        if (member.packing == Packing::None)
          data = writer.store(member.data, compressor);
        else
          data = {writer.store(member.data).range, static_cast<uint32_t>(member.size), member.packing};
        writer.addFile(concat(path, '/', member.path), data);
      }
      continue;
    }
    StoredData jar = writer.store(container.jar);
    writer.addFile(path, jar);
    for (const Member &member : container.members) {
      StoreRange range{static_cast<uint32_t>(jar.range.offset + (member.data.data() - container.jar.data())),
                       static_cast<uint32_t>(member.data.size())};
      stored[&member] = {range, static_cast<uint32_t>(member.size), member.packing};
    }
  }
  for (const auto &[name, location] : classPath.classes())
    writer.addProgramClass(name, stored.at(location.member), location.container);
}

/// Each is loaded by name, with its nested classes, when a program merely looks for its service.
llvm::StringSet<> serviceProvidersOf(const JdkModules &jdk) {
  llvm::StringSet<> names;
  for (const ModuleInfo &module : llvm::make_second_range(jdk.all()))
    for (const ProvidedService &provided : module.provides)
      for (llvm::StringRef provider : provided.providers)
        names.insert(provider.split('$').first);
  return names;
}

} // namespace

std::string embeddedPathOf(const ClassPath &classPath, size_t position) {
  const Container &container = classPath.containers()[position];
  return concat(embeddedRoot, "/app/", position, '/',
                container.isFolder ? "classes" : llvm::sys::path::filename(container.source));
}

ProgramStore::ProgramStore(const ClassPath &classPath, const ChosenModules &modules)
    : modules(modules), resources(resourcesOf(modules)), files(dictionary()) {
  files.inherit(currentStore(), [&](std::string_view path) {
    return modules.contains("jdk.compiler") || !path.ends_with("/ct.sym");
  });
  addClassPath(files, classPath);
  StoreWriter writer = files;
  writer.setJdkResources(resources);
  whole = std::move(writer).finish();
  useStore(asBytes(whole).data());
}

std::string_view ProgramStore::compact(const PackUse &use, const JdkModules &jdk, const Pack &pack) {
  if (!keepsLocaleData(modules, use))
    std::erase_if(resources, isLocaleData);
  llvm::StringSet<> providers = serviceProvidersOf(jdk);
  Bundler bundler(StoreView(mapFile(pack.bundles()).data()));
  bundler.bundle(files, resources, [&](const JimageResource &resource) {
    llvm::StringRef name = classNameOfPath(resource.path);
    // Which locale it will be is not known, and a short run would notice the wait.
    return use.likelyRead.contains(name) || providers.contains(name.split('$').first) ||
           (use.readsLocaleData && resource.module == localeDataModule);
  });
  files.setJdkResources(std::move(resources));
  compacted = std::move(files).finish();
  useStore(asBytes(compacted).data());
  return compacted;
}

} // namespace jaot
