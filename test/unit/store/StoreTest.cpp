#include "runtime/store/Store.h"
#include "compiler/store/JimageWriter.h"
#include "compiler/store/StoreWriter.h"
#include "compiler/support/Bytes.h"
#include "compiler/support/Files.h"
#include "runtime/store/ClassStreams.h"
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

std::vector<std::span<const uint8_t>> someJdkClasses() {
  std::vector<std::span<const uint8_t>> classes;
  size_t count = 0;
  Jimage(mapFile(JAOT_JDK "/lib/modules").data()).forEachResource([&](JimageResource &resource) {
    if (resource.path.ends_with(".class") && ++count % 10 == 0)
      classes.push_back(resource.content);
  });
  return classes;
}

TEST(ClassStreams, GiveBackTheClassFile) {
  std::vector<std::span<const uint8_t>> classes = someJdkClasses();
  ASSERT_GT(classes.size(), 1000U);
  for (std::span<const uint8_t> file : classes) {
    std::string streams = splitClassFile(file);
    std::vector<uint8_t> joined(file.size());
    ASSERT_TRUE(joinClassFile(asBytes(streams), joined));
    ASSERT_EQ(asText(joined), asText(file));
    joined.pop_back();
    ASSERT_FALSE(joinClassFile(asBytes(streams), joined));
  }
}

// Any file of a program's folder may start like a class file.
TEST(ClassStreams, RefuseOrGiveBackAMutant) {
  std::mt19937 random(1);
  size_t refused = 0;
  for (std::span<const uint8_t> file : someJdkClasses()) {
    std::string mutant(asText(file));
    for (int change = 0; change < 3; ++change)
      mutant[random() % mutant.size()] = static_cast<char>(random());
    std::string streams = splitClassFile(asBytes(mutant));
    std::vector<uint8_t> joined(mutant.size());
    refused += streams.empty();
    ASSERT_EQ(joinClassFile(asBytes(streams), joined), !streams.empty());
    ASSERT_TRUE(streams.empty() || asText(joined) == mutant);
    ASSERT_FALSE(joinClassFile(asBytes(streams).first(streams.size() / 2), joined));
  }
  EXPECT_GT(refused, 0U);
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
