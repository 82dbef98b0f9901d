#include "compiler/driver/JarRules.h"

#include "compiler/driver/Signatures.h"
#include "compiler/support/Diagnostics.h"
#include "runtime/loader/Module.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringRef.h>

namespace jaot {
namespace {

using ClassNames = std::vector<std::string_view>;

class JarRules {
public:
  JarRules(Application &application, Signatures signatures)
      : application(application), classPath(application.classPath), signatures(std::move(signatures)) {}

  void leaveInvalidClasses() {
    constexpr std::string_view advice = "sign the jar again, or take the .SF files out of its META-INF";
    auto describe = [&](std::string_view name) {
      return concat(classPath.describe(classPath.classes().at(name)), ": ", signatures[name].failure);
    };
    if (!signatures[application.mainClass].failure.empty())
      fail(describe(application.mainClass), note, advice);
    std::set<uint16_t> reported;
    for (const auto &[name, signature] : signatures) {
      if (signature.failure.empty())
        continue;
      if (reported.insert(containerOf(name)).second)
        warn(describe(name), note, "any use of such a class will throw that; ", advice);
      classPath.leaveToLoader(name);
    }
  }

  void leaveContestedPackages() {
    std::map<std::string_view, ClassNames> packages;
    for (const auto &[name, location] : classPath.classes())
      if (location.container >= application.modules.size())
        packages[packageNameOf(name)].push_back(name);
    for (const auto &[package, classes] : packages) {
      bool isSealed = !package.empty() && llvm::any_of(classes, [&](std::string_view name) {
        return classPath.containers()[containerOf(name)].manifest.seals(package);
      });
      auto clash = [&](std::string_view first, std::string_view second) {
        return (isSealed && containerOf(first) != containerOf(second)) ||
               signatures[first].signers != signatures[second].signers;
      };
      auto rival =
          llvm::find_if(classes, [&](std::string_view name) { return clash(classes.front(), name); });
      if (rival == classes.end())
        continue;
      warn(classPath.describe(classPath.classes().at(classes.front())), " and ",
           classPath.describe(classPath.classes().at(*rival)),
           isSealed ? " share a sealed package" : " share a package but not their signers", note,
           "a program that uses both will throw SecurityException, so they are loaded at run time and not "
           "compiled");
      leaveRivals(classes, clash);
    }
  }

private:
  uint16_t containerOf(std::string_view name) const { return classPath.classes().at(name).container; }

  /// A class that the main class needs must be there at build time, and is as good as loaded first.
  void leaveRivals(const ClassNames &classes,
                   llvm::function_ref<bool(std::string_view, std::string_view)> clash) {
    if (needed.empty())
      addNeeded(application.mainClass, /*isLinked=*/true);
    auto winner = llvm::find(classes, application.mainClass);
    if (winner == classes.end())
      winner = llvm::find_if(classes, [&](std::string_view name) { return needed.contains(name); });
    auto isLeft = [&](std::string_view name) {
      return winner == classes.end() || (clash(*winner, name) && !needed.contains(name));
    };
    for (std::string_view name : llvm::filter_to_vector(classes, isLeft))
      classPath.leaveToLoader(name);
  }

  /// Linking a class can load any that it names, and loading one loads its supertypes.
  void addNeeded(std::string_view name, bool isLinked) {
    auto found = classPath.classes().find(name);
    if (found == classPath.classes().end() || !(isLinked ? linked : needed).insert(found->first).second)
      return;
    needed.insert(found->first);
    std::unique_ptr<ClassFile> file = tryParseClass(classPath.read(found->second));
    if (!file)
      return;
    for (uint16_t index :
         llvm::concat<uint16_t>(file->interfaces, std::span(&file->superClass, file->superClass != 0)))
      addNeeded(file->pool.text(index), isLinked);
    for (uint16_t index = 1; isLinked && index < file->pool.size(); ++index)
      if (file->pool.tag(index) == ConstantTag::Utf8)
        addMentioned(file->pool.utf8(index));
  }

  /// The text may be a class's name, or a descriptor.
  void addMentioned(llvm::StringRef text) {
    addNeeded(text, /*isLinked=*/false);
    for (size_t at = text.find('L'); at != llvm::StringRef::npos; at = text.find('L', at + 1))
      addNeeded(text.slice(at + 1, text.find(';', at)), /*isLinked=*/false);
  }

  const Application &application;
  ClassPath &classPath;
  Signatures signatures;
  std::set<std::string_view> needed;
  std::set<std::string_view> linked;
};

} // namespace

void applyJarRules(Application &application, const Pack &pack) {
  JarRules rules(application, verifySignatures(application, pack));
  rules.leaveInvalidClasses();
  rules.leaveContestedPackages();
}

} // namespace jaot
