#include "runtime/boot/Options.h"

#include "runtime/boot/NamePatterns.h"
#include "runtime/boot/NativeLocale.h"

#include <gtest/gtest.h>

#include <random>

namespace jaot {
namespace {

using Words = std::vector<std::string>;

TEST(Options, SplitsAsAShellWould) {
  EXPECT_EQ(splitOptions(" \t"), Words{});
  EXPECT_EQ(splitOptions(R"(-ea  -Da='x y' "" -Db="q\"\n" c\ d)"),
            (Words{"-ea", "-Da=x y", "", "-Db=q\"\\n", "c d"}));
  EXPECT_EQ(splitOptions(R"('a\')"), Words{"a\\"});
  EXPECT_EQ(splitOptions("-Da='open"), std::nullopt);
}

TEST(Options, EscapedWordsComeBack) {
  std::mt19937 random(1);
  constexpr std::string_view alphabet = "a \t\n'\"\\$";
  for (int round = 0; round < 1000; ++round) {
    Words words(random() % 4);
    std::string text;
    for (std::string &word : words) {
      for (size_t length = 1 + random() % 5; length > 0; --length) {
        word += alphabet[random() % alphabet.size()];
        text += {'\\', word.back()};
      }
      text += ' ';
    }
    ASSERT_EQ(splitOptions(text), words) << text;
  }
}

TEST(Options, ReadsSizes) {
  VmOptions options;
  EXPECT_EQ(parseOption("-Xmx3G", options), std::nullopt);
  EXPECT_EQ(options.maxHeap, size_t{3} << 30);
  EXPECT_EQ(parseOption("-Xss512k", options), std::nullopt);
  EXPECT_EQ(options.stackSize, size_t{512} << 10);
  for (const char *bad : {"-Xmx", "-Xmx0", "-Xmx-1m", "-Xmx1mb", "-Xmx1.5g", "-Xmx99999999999t"})
    EXPECT_NE(parseOption(bad, options), std::nullopt) << bad;
}

TEST(Options, RejectsMalformedOnes) {
  VmOptions options;
  for (const char *bad : {"", "-D", "-D=v", "-eax", "-esa:a", "--add-opens=a=b", "--add-opens=/p=t",
                          "--add-opens=m/=t", "--add-opens=m/p", "--add-opens=m/p=", "--add-opens==/"})
    EXPECT_NE(parseOption(bad, options), std::nullopt) << bad;
}

TEST(NativeLocale, ParsesNames) {
  LocaleName serbian = parseLocaleName("sr_RS.UTF-8@latin");
  EXPECT_EQ(serbian.language, "sr");
  EXPECT_EQ(serbian.country, "RS");
  EXPECT_EQ(serbian.script, "Latn");
  EXPECT_EQ(parseLocaleName("C.UTF-8").language, "en");
  EXPECT_EQ(parseLocaleName("de_DE@euro").variant, "");
}

TEST(NamePatterns, TheLastMatchDecides) {
  constexpr std::string_view patterns[] = {"a/*", "!a/b*", "a/bc"};
  EXPECT_TRUE(matchesPatterns(patterns, "a/x"));
  EXPECT_FALSE(matchesPatterns(patterns, "a/bcd"));
  EXPECT_TRUE(matchesPatterns(patterns, "a/bc"));
  EXPECT_FALSE(matchesPatterns(patterns, "b"));
}

} // namespace
} // namespace jaot
