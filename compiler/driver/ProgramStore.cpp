#include "compiler/driver/ProgramStore.h"

#include "compiler/store/Compressor.h"
#include "compiler/store/StoreWriter.h"
#include "runtime/store/Store.h"
#include "runtime/support/Concat.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>

namespace jaot {
namespace {

constexpr int folderCompression = 6;

/// The names of zones, currencies and places. The module's providers stay, as the boot layer names them, and
/// so do the formats of numbers and dates, which the JDK's exceptions use.
bool isLocaleData(const JimageResource &resource) {
  return resource.module == localeDataModule && resource.path.starts_with("sun/util/resources/") &&
         resource.path.find("/ext/") != std::string::npos;
}

void addJdk(StoreWriter &writer, const ChosenModules &modules, bool withLocaleData) {
  std::vector<JimageResource> resources;
  Jimage(jdkImage().data()).forEachResource([&](JimageResource &resource) {
    if (modules.contains(resource.module) && (withLocaleData || !isLocaleData(resource)))
      resources.push_back(std::move(resource));
  });
  writer.setJdkResources(std::move(resources));
  writer.inherit(currentStore(), [&](std::string_view path) {
    return modules.contains("jdk.compiler") || !path.ends_with("/ct.sym");
  });
}

} // namespace

std::string embeddedPathOf(const ClassPath &classPath, size_t position) {
  const Container &container = classPath.containers()[position];
  return concat(embeddedRoot, "/app/", position, '/',
                container.isFolder ? "classes" : llvm::sys::path::filename(container.source));
}

std::string writeProgramStore(const ClassPath &classPath, const ChosenModules &jdkModules,
                              bool withLocaleData) {
  std::span<const uint8_t> dictionary = currentStore().bytes(currentStore().header().dictionary);
  StoreWriter writer(dictionary);
  addJdk(writer, jdkModules, withLocaleData);

  Compressor compressor(dictionary, folderCompression);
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
  return std::move(writer).finish();
}

} // namespace jaot
