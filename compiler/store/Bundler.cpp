#include "compiler/store/Bundler.h"

#include "compiler/store/Compressor.h"
#include "compiler/store/JimageWriter.h"
#include "compiler/support/Bytes.h"
#include "runtime/store/ClassStreams.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Parallel.h>

namespace jaot {
namespace {

/// Before compression. Twice as much would save 1% of a small executable.
constexpr size_t bundleSize = size_t{512} << 10;

struct Group {
  std::string_view module;
  std::vector<std::string> splitClasses;
  size_t size = 0;
  std::string frame;
};

} // namespace

std::string writeBundles(std::vector<JimageResource> resources, const Compressor &compressor) {
  sortByName(resources);
  std::vector<Group> groups;
  std::deque<BundledClass> references;
  std::vector<JimageResource> bundled;
  for (JimageResource &resource : resources) {
    std::string split = splitClassFile(resource.content);
    if (split.empty())
      continue;
    if (groups.empty() || groups.back().module != resource.module || groups.back().size >= bundleSize)
      groups.push_back({resource.module});
    Group &group = groups.back();
    references.push_back({.size = resource.size,
                          .bundle = static_cast<uint16_t>(groups.size() - 1),
                          .index = static_cast<uint16_t>(group.splitClasses.size())});
    group.size += split.size();
    group.splitClasses.push_back(std::move(split));
    resource.content = bytesOf(references.back());
    resource.isCompressed = true;
    bundled.push_back(std::move(resource));
  }
  llvm::parallelForEach(groups, [&](Group &group) {
    group.frame = compressor.compress(asBytes(mergeStreams(group.splitClasses)));
  });

  StoreWriter writer({});
  for (const Group &group : groups)
    writer.addBundle(asBytes(group.frame), group.splitClasses.size());
  writer.setJdkResources(std::move(bundled));
  return std::move(writer).finish();
}

void Bundler::bundle(StoreWriter &writer, std::span<JimageResource> resources,
                     FunctionRef<bool(const JimageResource &)> isLikelyRead) {
  struct Offer {
    std::vector<std::pair<JimageResource *, BundledClass>> classes;
    size_t replacedSize = 0;
  };
  std::span<const Bundle> bundles = source.table<Bundle>(source.header().bundles);
  std::vector<Offer> offers(bundles.size());
  Jimage image(source.bytes(source.header().jdkImage).data());
  for (JimageResource &resource : resources) {
    std::optional<JimageResource> found = image.find(resource.module, resource.path);
    std::optional<BundledClass> place = found ? markedAs<BundledClass>(found->content) : std::nullopt;
    if (!place || isLikelyRead(resource))
      continue;
    offers[place->bundle].classes.emplace_back(&resource, *place);
    offers[place->bundle].replacedSize += resource.content.size();
  }

  for (auto [bundle, offer] : llvm::zip_equal(bundles, offers)) {
    if (offer.replacedSize <= bundle.frame.size + offer.classes.size() * sizeof(BundledClass))
      continue;
    uint16_t number = writer.addBundle(source.bytes(bundle.frame), bundle.classCount);
    for (auto [resource, place] : offer.classes) {
      place.bundle = number;
      resource->content = bytesOf(references.emplace_back(place));
      resource->isCompressed = true;
    }
  }
}

} // namespace jaot
