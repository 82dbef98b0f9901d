#include "compiler/driver/InputFiles.h"

#include "compiler/support/Failure.h"
#include "compiler/support/Files.h"
#include "runtime/loader/Messages.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/TarWriter.h>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace jaot {
namespace {

/// Those named outright, and the jars.
std::vector<std::string> namedFiles(const Invocation &invocation, const ClassPath &classPath) {
  std::vector<std::string> files;
  for (const std::string &file :
       llvm::concat<const std::string>(invocation.argumentFiles, invocation.nativeFiles, invocation.profiles))
    if (fs::is_regular_file(file))
      files.push_back(file);
  // An input without an extension is a class's name, even if an earlier output has that name too.
  for (const std::string &file : invocation.inputs)
    if (path::has_extension(file) && fs::is_regular_file(file))
      files.push_back(file);
  for (const Container &container : classPath.containers())
    if (!container.isFolder && !container.isGenerated)
      files.push_back(container.source);
  if (!invocation.jar.empty())
    files.push_back(invocation.jar);
  return files;
}

std::string escapeForMake(std::string_view file) {
  std::string escaped;
  for (char c : file)
    escaped += concat(c == ' ' || c == '#' ? "\\" : c == '$' ? "$" : "", c);
  return escaped;
}

std::string quoteForArgumentFile(std::string_view word) {
  std::string quoted = "\"";
  for (char c : word)
    quoted += c == '\n' ? "\\n" : concat(c == '"' || c == '\\' ? "\\" : "", c);
  return quoted + "\"\n";
}

} // namespace

void checkOutput(const Invocation &invocation, const ClassPath &classPath) {
  const std::string &output = invocation.output;
  if (fs::is_directory(output))
    fail("cannot write ", output, ": it is a folder");
  if (output != "-" && !fs::exists(output)) {
    llvm::StringRef folder = path::has_parent_path(output) ? path::parent_path(output) : ".";
    if (std::error_code error = fs::access(folder, fs::AccessMode::Write))
      fail("cannot write ", output, ": ", error.message());
  }
  for (const std::string &file : namedFiles(invocation, classPath))
    for (const std::string &written : {output, invocation.depfile, invocation.reproducer})
      if (fs::equivalent(file, written))
        failUsage("the output would replace the input ", file);
}

void writeDepfile(const Invocation &invocation, const ClassPath &classPath) {
  std::vector<std::string> named = namedFiles(invocation, classPath);
  std::set<std::string> files(named.begin(), named.end());
  for (const Container &container : classPath.containers())
    if (container.isFolder && !container.isGenerated)
      for (const Member &member : container.members)
        if (!member.path.ends_with('/'))
          files.insert(container.describe(member));

  std::string rule = escapeForMake(invocation.output) + ':';
  for (const std::string &file : files)
    if (!fs::equivalent(file, invocation.depfile))
      rule += " \\\n  " + escapeForMake(file);
  writeFile(invocation.depfile, rule + '\n');
}

void writeReproducer(const Invocation &invocation, const Application &application) {
  std::string archive = scratchFile();
  auto created = llvm::TarWriter::create(archive, path::stem(invocation.reproducer));
  if (!created)
    fail(llvm::toString(created.takeError()));
  llvm::TarWriter &tar = **created;

  std::vector<std::string> entries;
  for (auto [position, container] : llvm::enumerate(application.classPath.containers())) {
    const std::string &entry = entries.emplace_back(
        concat(position, '/', container.isFolder ? "classes" : path::filename(container.source)));
    if (!container.isFolder)
      tar.append(entry, asText(container.jar));
    for (const Member &member : container.members)
      if (container.isFolder && !member.path.ends_with('/'))
        tar.append(concat(entry, '/', member.path),
                   asText(member.packing == Packing::None ? member.data : container.read(member)));
  }

  std::vector<std::string> words = invocation.portableOptions;
  for (const std::string &file : invocation.nativeFiles) {
    llvm::append_values(words, "--link", concat("native/", path::filename(file)));
    tar.append(words.back(), asText(mapFile(file)));
  }
  for (auto [position, file] : llvm::enumerate(invocation.profiles)) {
    llvm::append_values(words, "--profile-use", concat("profiles/", position));
    tar.append(words.back(), asText(mapFile(file)));
  }
  llvm::ArrayRef<std::string> modules = llvm::ArrayRef(entries).take_front(application.modules.size());
  llvm::ArrayRef<std::string> classPath = llvm::ArrayRef(entries).drop_front(modules.size());
  if (!modules.empty())
    llvm::append_values(words, "-p", llvm::join(modules, ":"));
  if (!classPath.empty())
    llvm::append_values(words, "-cp", llvm::join(classPath, ":"));
  if (!invocation.module.empty())
    llvm::append_values(words, "-m", invocation.module);
  else if (application.isMainJar)
    llvm::append_values(words, "-jar", classPath.front());
  else
    words.push_back(withDots(application.mainClass));
  tar.append("arguments",
             "# " + versionText() + llvm::join(llvm::map_range(words, quoteForArgumentFile), ""));
  created->reset();
  writeFile(invocation.reproducer, asText(mapFile(archive)));
}

} // namespace jaot
