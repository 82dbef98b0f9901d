#include "compiler/inputs/ArgumentFiles.h"
#include "compiler/inputs/Manifest.h"
#include "compiler/inputs/Zip.h"
#include "compiler/support/Failure.h"
#include "compiler/support/Files.h"

#include <gtest/gtest.h>

#include <random>

namespace jaot {
namespace {

using Words = std::vector<std::string>;

TEST(ArgumentFiles, FollowTheLaunchersSyntax) {
  EXPECT_EQ(splitArgumentFile("a\tb\r\n\fc"), (Words{"a", "b", "c"}));
  EXPECT_EQ(splitArgumentFile("# all of this\ra # and this\nb"), (Words{"a", "b"}));
  EXPECT_EQ(splitArgumentFile(R"(-D"a b"='c # "d"' "")"), (Words{R"(-Da b=c # "d")", ""}));
  EXPECT_EQ(splitArgumentFile(R"(a\tb "a\tb\\\"")"), (Words{R"(a\tb)", "a\tb\\\""}));
  EXPECT_EQ(splitArgumentFile("\"a:\\\r\n    b\" 'open\nnext"), (Words{"a:b", "open", "next"}));
}

TEST(Manifest, JoinsLinesAndIgnoresCase) {
  Manifest manifest("main-class: a.Ma\r\n in \r\nClass-Path: a.jar  b\r .jar\n\nName: x\nSealed: true\n",
                    "m");
  EXPECT_EQ(manifest.value("Main-Class"), "a.Main");
  EXPECT_EQ(manifest.words("CLASS-PATH"), (Words{"a.jar", "b.jar"}));
  EXPECT_EQ(manifest.value("Sealed"), "");
}

TEST(Manifest, RefusesWhatJavaRefuses) {
  for (const char *text : {"Main-Class:Main\n", " Main\n", "Main Class: Main\n", "\xEF\xBB\xBFKey: v\n"})
    EXPECT_THROW(Manifest(text, "m"), Failure) << text;
}

TEST(Zip, StaysInsideADamagedFile) {
  std::span<const uint8_t> original = mapFile(JAOT_JDK "/lib/jrt-fs.jar");
  ASSERT_GT(readZipDirectory(original, "jar").size(), 10U);

  std::mt19937 random(1);
  size_t refusals = 0;
  for (int round = 0; round < 2000; ++round) {
    std::vector<uint8_t> zip(original.begin(), original.end() - (round % 4 ? 0 : random() % 40));
    for (int change = 0; change < 4; ++change)
      zip[zip.size() - 1 - random() % (round % 2 ? 100 : 6000)] = random() % 2 ? 0xFF : random();
    try {
      for (const Member &member : readZipDirectory(zip, "jar")) {
        ASSERT_GE(member.data.data(), zip.data());
        ASSERT_LE(member.data.data() + member.data.size(), zip.data() + zip.size());
      }
    } catch (const Failure &) {
      ++refusals;
    }
  }
  EXPECT_GT(refusals, 500U);
}

} // namespace
} // namespace jaot
