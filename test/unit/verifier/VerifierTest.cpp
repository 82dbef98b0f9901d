#include "compiler/support/Files.h"
#include "runtime/classfile/AccessFlags.h"
#include "runtime/store/Jimage.h"
#include "runtime/verifier/MethodVerifier.h"
#include "test/fuzz/ExerciseClassFile.h"

#include <gtest/gtest.h>

#include <random>

namespace jaot {
namespace {

/// The classes of the JDK's lib/modules, each parsed with all format checks.
class Jdk final : public ClassHierarchy {
public:
  Jdk() {
    Jimage(mapFile(JAOT_JDK "/lib/modules").data()).forEachResource([&](JimageResource &resource) {
      if (!resource.path.ends_with(".class") || resource.path == "module-info.class" || resource.isCompressed)
        return;
      try {
        std::unique_ptr<ClassFile> file = parseClassFile({resource.content.begin(), resource.content.end()});
        classes[file->name()] = std::move(file);
      } catch (const ClassFormatFailure &failure) {
        ADD_FAILURE() << failure.message;
      }
    });
  }

  bool isInterface(std::string_view name) override { return classes.at(name)->access & Access::Interface; }

  bool isSubclass(std::string_view name, std::string_view ancestor) override {
    const ClassFile &file = *classes.at(name);
    return name == ancestor || (file.superClass && isSubclass(file.pool.text(file.superClass), ancestor));
  }

  bool isProtectedElsewhere(std::string_view, std::string_view, std::string_view) override { return false; }

  std::map<std::string_view, std::unique_ptr<ClassFile>> classes;
};

class Verifier : public testing::Test {
protected:
  void SetUp() override {
    if (jdk().classes.empty())
      GTEST_SKIP() << "this JDK's lib/modules is compressed";
  }

  static Jdk &jdk() {
    static Jdk classes;
    return classes;
  }
};

TEST_F(Verifier, AcceptsTheJdkByTypeChecking) {
  EXPECT_GT(jdk().classes.size(), 20'000U);
  for (const auto &[name, file] : jdk().classes) {
    try {
      verifyClass(*file, jdk());
    } catch (const ClassFormatFailure &failure) {
      ADD_FAILURE() << failure.message;
    }
  }
}

TEST_F(Verifier, AcceptsTheJdkByInference) {
  for (const auto &[name, file] : jdk().classes) {
    TypeSystem types(jdk());
    for (const MethodInfo &method : file->methods) {
      if (method.code.bytes.empty())
        continue;
      try {
        MethodVerifier verifier(*file, method, types, Strategy::Inference);
        verifier.checkStaticConstraints();
        inferTypes(verifier);
      } catch (const ClassFormatFailure &failure) {
        ADD_FAILURE() << failure.message;
      }
    }
  }
}

TEST_F(Verifier, RejectsEachTruncation) {
  Bytes bytes = jdk().classes.at("java/util/Optional")->bytes;
  for (size_t size = 0; size < bytes.size(); ++size)
    EXPECT_EQ(exerciseClassFile(bytes.first(size)), Verdict::Malformed) << size;
  EXPECT_EQ(exerciseClassFile(bytes), Verdict::Accepted);
}

TEST_F(Verifier, GivesEachMutantAVerdict) {
  constexpr size_t majorVersionOffset = 7;
  std::mt19937 random(1);
  std::map<Verdict, unsigned> counts;
  for (const char *name : {"java/util/Optional", "java/util/Base64$Decoder", "java/lang/Shutdown",
                           "java/lang/constant/ClassDesc", "java/security/DrbgParameters$Capability"})
    for (unsigned mutant = 0; mutant < 4000; ++mutant) {
      std::vector<uint8_t> bytes = jdk().classes.at(name)->bytes;
      if (mutant % 2)
        bytes[majorVersionOffset] = 49;
      for (unsigned changes = 1 + random() % 3; changes > 0; --changes)
        bytes[random() % bytes.size()] = static_cast<uint8_t>(random());
      ++counts[exerciseClassFile(bytes)];
    }
  for (Verdict verdict : {Verdict::Malformed, Verdict::Unverifiable, Verdict::Accepted})
    EXPECT_GT(counts[verdict], 200U);
}

} // namespace
} // namespace jaot
