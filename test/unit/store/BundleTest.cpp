#include "compiler/store/Bundler.h"
#include "compiler/store/Compressor.h"
#include "compiler/support/Bytes.h"
#include "compiler/support/Files.h"
#include "runtime/store/Store.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace jaot {
namespace {

std::span<const uint8_t> dictionary() { return currentStore().bytes(currentStore().header().dictionary); }

/// Has the resources of some of the JDK's modules, which fill more bundles than are kept unpacked.
class Bundles : public testing::Test {
protected:
  Bundles() {
    useStore(pack);
    Jimage(mapFile(JAOT_JDK "/lib/modules").data()).forEachResource([&](JimageResource &resource) {
      if (resource.module == "java.base" || resource.module == "java.sql")
        originals.push_back(resource);
    });
    source = writeBundles(originals, Compressor(dictionary(), 1));
  }
  ~Bundles() override { useStore(pack); }

  /// Gives the number of bundles that were taken.
  size_t useBundles(FunctionRef<bool(const JimageResource &)> isLikelyRead) {
    useStore(pack);
    StoreWriter writer(dictionary());
    std::vector<JimageResource> resources = originals;
    Bundler bundler{StoreView(asBytes(source).data())};
    bundler.bundle(writer, resources, isLikelyRead);
    writer.setJdkResources(std::move(resources));
    store = std::move(writer).finish();
    useStore(asBytes(store).data());
    return currentStore().table<Bundle>(currentStore().header().bundles).size();
  }

  static JimageResource stored(const JimageResource &original) {
    return Jimage(jdkImage().data()).find(original.module, original.path).value_or(JimageResource{});
  }

  const uint8_t *pack = mapFile(JAOT_PACK_DIR "/jdk.store").data();
  std::vector<JimageResource> originals;
  std::string source;
  std::string store;
};

TEST_F(Bundles, GiveBackEachClassInAnyOrder) {
  std::mt19937 random(1);
  auto isLikelyRead = [](const JimageResource &resource) { return jimageHash(resource.path) % 3 == 0; };
  ASSERT_GT(useBundles(isLikelyRead), 30U);
  std::ranges::shuffle(originals, random);
  size_t bundledCount = 0;
  for (const JimageResource &original : std::span(originals).first(1000)) {
    JimageResource found = stored(original);
    if (!found.isCompressed)
      continue;
    ++bundledCount;
    ASSERT_FALSE(isLikelyRead(original)) << original.path;
    std::vector<uint8_t> bytes(unpackedSizeOf(found.content).value_or(0));
    ASSERT_TRUE(unpack(Packing::Zstd, found.content, bytes)) << original.path;
    ASSERT_EQ(asText(bytes), asText(original.content));
  }
  EXPECT_GT(bundledCount, 500U);
}

TEST_F(Bundles, AreTakenOnlyWhereTheySaveRoom) {
  EXPECT_EQ(useBundles([](const JimageResource &resource) { return resource.path != "java/sql/Date.class"; }),
            0U);
  EXPECT_EQ(useBundles([](const JimageResource &resource) { return resource.module != "java.sql"; }), 1U);

  std::vector<uint8_t> target(100);
  for (BundledClass place :
       {BundledClass{.bundle = 1}, BundledClass{.index = 0}, BundledClass{.index = 9999}})
    EXPECT_FALSE(unpack(Packing::Zstd, bytesOf(place), target));
}

} // namespace
} // namespace jaot
