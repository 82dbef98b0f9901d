#include "runtime/profile/ProfileFormat.h"

#include <gtest/gtest.h>

#include <random>

namespace jaot {
namespace {

class RandomProfiles : public testing::Test {
protected:
  std::string name() {
    std::string text(1 + random() % 6, '\0');
    for (char &byte : text)
      byte = static_cast<char>(random());
    return text;
  }

  RecordedProfile profile() {
    RecordedProfile made;
    for (unsigned methods = 1 + random() % 5; methods > 0; --methods) {
      RecordedMethod &method = made.methods[{name(), name(), name(), static_cast<uint32_t>(random())}];
      method.calls = random();
      for (unsigned sites = random() % 4; sites > 0; --sites) {
        method.edges[{random(), random()}] = random();
        method.receivers[random()][name()] = random();
      }
    }
    if (random() % 2)
      made.classes[name()] = {name(), name(), {name(), name()}};
    return made;
  }

  std::mt19937 random{1};
};

TEST_F(RandomProfiles, AnyNameSurvives) {
  for (int round = 0; round < 500; ++round) {
    RecordedProfile written = profile();
    RecordedProfile read;
    ASSERT_EQ(parseProfile(printProfile(written), read), std::nullopt);
    ASSERT_EQ(read, written);
  }
}

TEST_F(RandomProfiles, JoinedFilesAreSummed) {
  RecordedProfile written = profile();
  RecordedProfile read;
  ASSERT_EQ(parseProfile(printProfile(written) + printProfile(written), read), std::nullopt);
  for (const auto &[key, method] : written.methods)
    EXPECT_EQ(read.methods.at(key).calls, 2 * method.calls);
}

TEST_F(RandomProfiles, EveryTruncationIsRefused) {
  std::string text = printProfile(profile());
  for (size_t length = 0; length + 1 < text.size(); ++length) {
    RecordedProfile read;
    EXPECT_NE(parseProfile(text.substr(0, length), read), std::nullopt) << length;
  }
}

TEST_F(RandomProfiles, WhatIsAcceptedAfterDamageCanBeWrittenAgain) {
  for (int round = 0; round < 5000; ++round) {
    std::string text = printProfile(profile());
    text[random() % text.size()] = static_cast<char>(random());
    RecordedProfile read;
    if (parseProfile(text, read))
      continue;
    RecordedProfile again;
    ASSERT_EQ(parseProfile(printProfile(read), again), std::nullopt);
    ASSERT_EQ(again, read);
  }
}

} // namespace
} // namespace jaot
