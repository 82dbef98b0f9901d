// jaot-store: makes the JDK pack's store, in two steps so that a changed patch does not compress the JDK
// again, and then its bundles. FOLDER holds <module>/<internal name>.class.
//
//   jaot-store compress JDK CACERTS CT.SYM LEVEL OUTPUT
//   jaot-store patch STORE FOLDER OUTPUT
//   jaot-store bundle STORE JDK FOLDER LEVEL OUTPUT
#include "compiler/store/Bundler.h"
#include "compiler/store/Compressor.h"
#include "compiler/store/JimageWriter.h"
#include "compiler/store/StoreWriter.h"
#include "compiler/support/Diagnostics.h"
#include "compiler/support/Files.h"
#include "runtime/store/Store.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Parallel.h>

#include <set>

using namespace jaot;

namespace {

/// What the class library reads by path, beside all of conf/.
constexpr std::string_view javaHomeFiles[] = {
    "release",
    "lib/jrt-fs.jar",
    "lib/psfont.properties.ja",
    "lib/psfontj2d.properties",
    "lib/security/blocked.certs",
    "lib/security/public_suffix_list.dat",
    "lib/tzdb.dat",
};

/// Files of java.home that the build has made, in place of the JDK's.
struct Replacements {
  std::string trustStore;
  std::string signatures;
};

void addJavaHome(StoreWriter &writer, const std::string &jdk, const Replacements &replacements,
                 const Compressor &compressor) {
  writer.addFile(concat(embeddedJavaHome, "/lib/security/cacerts"),
                 writer.store(mapFile(replacements.trustStore), compressor));
  writer.addFile(concat(embeddedJavaHome, "/lib/ct.sym"),
                 writer.store(mapFile(replacements.signatures), compressor));
  auto add = [&](std::string_view path) {
    writer.addFile(concat(embeddedJavaHome, '/', path),
                   writer.store(mapFile(concat(jdk, '/', path)), compressor));
  };
  for (std::string_view path : javaHomeFiles)
    if (llvm::sys::fs::exists(concat(jdk, '/', path)))
      add(path);
  walkFolder(jdk + "/conf", [&](const std::string &path, FolderItem item) {
    if (item == FolderItem::File && !path.ends_with(".template"))
      add("conf/" + path);
    return true;
  });
}

/// Compresses the resources that are not so yet, and writes the store.
void finish(StoreWriter &writer, std::vector<JimageResource> resources, const Compressor &compressor,
            const std::string &output) {
  std::vector<std::string> packed(resources.size());
  llvm::parallelFor(0, resources.size(), [&](size_t index) {
    JimageResource &resource = resources[index];
    if (resource.isCompressed)
      return;
    packed[index] = compressor.compress(resource.content);
    resource.isCompressed = packed[index].size() < resource.content.size();
    if (resource.isCompressed)
      resource.content = asBytes(packed[index]);
  });
  for (const JimageResource &resource : resources)
    writer.addJdkPackageOf(resource);
  writer.setJdkResources(std::move(resources));
  writeFile(output, std::move(writer).finish());
}

std::vector<JimageResource> resourcesOfJdk(const std::string &jdk) {
  std::string imagePath = jdk + "/lib/modules";
  std::span<const uint8_t> image = mapFile(imagePath);
  if (!Jimage::recognizes(image))
    fail(imagePath, " is not a JDK's run-time image");
  std::vector<JimageResource> resources;
  Jimage(image.data()).forEachResource([&](JimageResource &resource) {
    if (resource.isCompressed)
      fail(imagePath, " was compressed by jlink", note, "set JAOT_JDK to a full JDK 25");
    resources.push_back(std::move(resource));
  });
  return resources;
}

std::vector<JimageResource> withPatches(std::vector<JimageResource> resources, const std::string &folder) {
  std::set<std::string> patched;
  walkFolder(folder, [&](const std::string &path, FolderItem item) {
    if (item == FolderItem::File && path.ends_with(".class"))
      patched.insert(path);
    return true;
  });
  std::erase_if(resources, [&](const JimageResource &resource) {
    return patched.contains(concat(resource.module, '/', resource.path));
  });
  static std::set<std::string, std::less<>> moduleNames;
  for (llvm::StringRef name : patched) {
    auto [module, path] = name.split('/');
    std::span<const uint8_t> content = mapFile(concat(folder, '/', name));
    resources.push_back({*moduleNames.emplace(module).first, path.str(), content,
                         static_cast<uint32_t>(content.size()), false});
  }
  return resources;
}

void compressJdk(const std::string &jdk, const Replacements &replacements, int level,
                 const std::string &output) {
  std::vector<JimageResource> resources = resourcesOfJdk(jdk);
  sortByName(resources);

  // Every executable carries java.base, and most the locales, so the dictionary leans towards those.
  std::vector<std::span<const uint8_t>> samples;
  for (auto [index, resource] : llvm::enumerate(resources))
    if (index % (resource.module == "java.base" ? 1 : resource.module == "jdk.localedata" ? 4 : 12) == 0)
      samples.push_back(resource.content);
  std::string dictionary = trainDictionary(samples);

  Compressor compressor(asBytes(dictionary), level);
  StoreWriter writer(asBytes(dictionary));
  addJavaHome(writer, jdk, replacements, compressor);
  finish(writer, std::move(resources), compressor, output);
}

void patchStore(const std::string &input, const std::string &folder, const std::string &output) {
  constexpr int level = 9;
  StoreView original(mapFile(input).data());
  std::vector<JimageResource> resources;
  Jimage(original.bytes(original.header().jdkImage).data()).forEachResource([&](JimageResource &resource) {
    resources.push_back(std::move(resource));
  });

  std::span<const uint8_t> dictionary = original.bytes(original.header().dictionary);
  StoreWriter writer(dictionary);
  writer.inherit(original, [](std::string_view) { return true; });
  finish(writer, withPatches(std::move(resources), folder), Compressor(dictionary, level), output);
}

void bundleJdk(const std::string &input, const std::string &jdk, const std::string &folder, int level,
               const std::string &output) {
  StoreView store(mapFile(input).data());
  Compressor compressor(store.bytes(store.header().dictionary), level);
  writeFile(output, writeBundles(withPatches(resourcesOfJdk(jdk), folder), compressor));
}

} // namespace

int main(int argc, char **argv) {
  return runTool([&] {
    std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() == 6 && words[0] == "compress")
      compressJdk(words[1], {words[2], words[3]}, std::stoi(words[4]), words[5]);
    else if (words.size() == 4 && words[0] == "patch")
      patchStore(words[1], words[2], words[3]);
    else if (words.size() == 6 && words[0] == "bundle")
      bundleJdk(words[1], words[2], words[3], std::stoi(words[4]), words[5]);
    else
      failUsage("usage: jaot-store compress JDK CACERTS CT.SYM LEVEL OUTPUT | patch STORE FOLDER OUTPUT | "
                "bundle STORE JDK FOLDER LEVEL OUTPUT");
  });
}
