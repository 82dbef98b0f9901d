#include "runtime/store/Store.h"
#include "compiler/store/JimageWriter.h"
#include "compiler/store/StoreWriter.h"
#include "compiler/support/Bytes.h"
#include "runtime/store/StoreFormat.h"
#include "runtime/support/Concat.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace jaot {
namespace {

TEST(Jimage, FindsEachResourceAndNoOther) {
  std::mt19937 random(1);
  for (size_t count : {0, 1, 2, 7, 64, 1000}) {
    std::vector<std::string> contents(count);
    std::vector<JimageResource> resources;
    for (size_t index = 0; index < count; ++index) {
      constexpr const char *folders[] = {"", "a/", "a/b/", "a.b/", "META-INF/"};
      constexpr const char *endings[] = {"", ".class", ".tar.gz", "."};
      contents[index] = std::string(random() % 300, static_cast<char>(index));
      resources.push_back({index % 2 ? "m" : "m.n",
                           concat(folders[random() % 5], index, endings[random() % 4]),
                           asBytes(contents[index]), static_cast<uint32_t>(contents[index].size()), false});
    }
    std::string bytes = writeJimage(resources);
    ASSERT_TRUE(Jimage::recognizes(asBytes(bytes)));
    Jimage image(asBytes(bytes).data());

    for (const JimageResource &resource : resources) {
      std::optional<JimageResource> found = image.find(resource.module, resource.path);
      ASSERT_TRUE(found) << resource.path;
      EXPECT_EQ(asText(found->content), asText(resource.content));
      EXPECT_FALSE(image.find(resource.module, resource.path + "x"));
      EXPECT_FALSE(image.find("other", resource.path));
    }
    size_t visited = 0;
    image.forEachResource([&](JimageResource &) { ++visited; });
    EXPECT_EQ(visited, count);

    std::ranges::shuffle(resources, random);
    EXPECT_EQ(writeJimage(resources), bytes);
  }
}

TEST(Store, ShowsFilesAsATree) {
  StoreWriter writer({});
  for (std::string_view path : {"/r/a/x", "/r/a.txt", "/r/a/y/z", "/r/empty/", "/r/ab"})
    writer.addFile(path, writer.store(asBytes(path)));
  std::string store = std::move(writer).finish();
  const auto *previous = reinterpret_cast<const uint8_t *>(&currentStore().header());
  useStore(asBytes(store).data());

  using List = std::vector<std::string_view>;
  EXPECT_EQ(listEmbeddedDirectory("/r"), (List{"a.txt", "a", "ab", "empty"}));
  EXPECT_EQ(listEmbeddedDirectory("/r/a"), (List{"x", "y"}));
  EXPECT_EQ(listEmbeddedDirectory("/r/empty"), List{});
  EXPECT_TRUE(statEmbeddedFile("/r/empty")->isDirectory);
  EXPECT_FALSE(statEmbeddedFile("/r/ab")->isDirectory);
  EXPECT_FALSE(statEmbeddedFile("/r/a.t"));
  EXPECT_EQ(asText(*readEmbeddedFile("/r/a/y/z")), "/r/a/y/z");
  useStore(previous);
}

} // namespace
} // namespace jaot
