#include "compiler/inputs/Container.h"

#include "compiler/inputs/ClassNames.h"
#include "compiler/support/Diagnostics.h"
#include "compiler/support/Files.h"
#include "runtime/heap/Layout.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Object/ELF.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <set>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace jaot {
namespace {

constexpr unsigned oldestVersionedRelease = 8;
constexpr unsigned currentRelease = 25;

constexpr size_t mostImpliedFiles = 20'000;
constexpr uint64_t mostImpliedResourceBytes = uint64_t{32} << 20;

/// An earlier output often lies among the classes, and must not end up inside the next.
bool isMadeByJaot(std::span<const uint8_t> bytes) {
  if (!asText(bytes).starts_with(llvm::ELF::ElfMagic))
    return false;
  auto file = llvm::expectedToOptional(llvm::object::ELF64LEFile::create(asText(bytes)));
  auto segments = file ? llvm::expectedToOptional(file->program_headers()) : std::nullopt;
  return segments &&
         llvm::any_of(*segments, [](const auto &segment) { return segment.p_vaddr == layout::store; });
}

void addFile(Container &folder, const std::string &relativePath) {
  std::string file = concat(folder.source, '/', relativePath);
  if (!fs::exists(file))
    return; // Another build's temporary file.
  if (std::span<const uint8_t> data = mapFile(file); !isMadeByJaot(data))
    folder.members.push_back({relativePath, data, data.size()});
}

void addFiles(Container &folder, FunctionRef<bool(const std::string &, FolderItem)> isWanted) {
  walkFolder(folder.source, [&](const std::string &relativePath, FolderItem item) {
    if (!isWanted(relativePath, item))
      return false;
    if (item == FolderItem::File)
      addFile(folder, relativePath);
    else
      folder.members.push_back({relativePath + '/'});
    return true;
  });
}

bool isImplied(const std::string &relativePath) {
  return !path::filename(relativePath).starts_with(".") && !relativePath.ends_with(".java");
}

bool isSmall(const std::string &folder) {
  size_t files = 0;
  uint64_t resourceBytes = 0;
  auto fits = [&] { return files <= mostImpliedFiles && resourceBytes <= mostImpliedResourceBytes; };
  walkFolder(folder, [&](const std::string &relativePath, FolderItem item) {
    if (!fits() || !isImplied(relativePath))
      return false;
    ++files;
    if (item == FolderItem::File && !relativePath.ends_with(classSuffix)) {
      std::string file = concat(folder, '/', relativePath);
      uint64_t size = 0;
      if (!fs::file_size(file, size) && !(fs::can_execute(file) && isMadeByJaot(mapFile(file))))
        resourceBytes += size;
    }
    return true;
  });
  return fits();
}

/// The top-level folder of a class or file; empty at the top itself.
std::string topOf(llvm::StringRef name) { return name.contains('/') ? name.split('/').first.str() : ""; }

void addPackagesReached(Container &folder, std::string_view mainClass) {
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> tops;
  tops.insert(topOf(mainClass));
  tops.insert("META-INF");
  size_t scanned = 0;
  for (size_t next = 0; next < tops.size(); ++next) {
    std::string top = tops[next];
    addFiles(folder, [&](const std::string &name, FolderItem item) {
      if (top.empty())
        return item == FolderItem::File && (name.ends_with(classSuffix) || name.ends_with(".properties"));
      return isImplied(name) && topOf(item == FolderItem::Folder ? name + '/' : name) == top;
    });
    for (; scanned < folder.members.size(); ++scanned) {
      const Member &member = folder.members[scanned];
      auto file = member.path.ends_with(classSuffix) ? tryParseClass(folder.read(member)) : nullptr;
      for (uint16_t index = 1; file && index < file->pool.size(); ++index)
        if (file->pool.tag(index) == ConstantTag::Class &&
            fs::exists(concat(folder.source, '/', file->pool.text(index), classSuffix)))
          tops.insert(topOf(file->pool.text(index)));
    }
  }
}

} // namespace

std::string Container::describe(const Member &member) const {
  if (isFolder && source == ".")
    return member.path;
  return concat(source, !isFolder ? "!" : source.ends_with('/') ? "" : "/", member.path);
}

std::vector<uint8_t> Container::read(const Member &member) const {
  if (member.size > largestUnpackedMember)
    fail(describe(member), ": its ", member.size, " bytes exceed the limit of ", largestUnpackedMember >> 20,
         " MB");
  std::vector<uint8_t> bytes(member.size);
  if (!unpack(member.packing, member.data, bytes))
    fail(describe(member), ": its compressed data is damaged", note, "fetch or build the jar again");
  return bytes;
}

std::map<std::string_view, const Member *> Container::visibleMembers() const {
  bool isMultiRelease = llvm::StringRef(manifest.value("Multi-Release")).equals_insensitive("true");
  std::map<std::string_view, const Member *> visible;
  std::multimap<unsigned, std::pair<std::string_view, const Member *>> versioned;
  for (const Member &member : members) {
    llvm::StringRef name = member.path;
    unsigned release = 0;
    if (!isMultiRelease || !name.consume_front("META-INF/versions/"))
      visible[member.path] = &member;
    else if (!name.consumeInteger(10, release) && name.consume_front("/") &&
             release >= oldestVersionedRelease && release <= currentRelease)
      versioned.insert({release, {name, &member}});
  }
  for (const auto &[release, entry] : versioned)
    visible[entry.first] = entry.second;
  return visible;
}

Container openJar(const std::string &path) { return openJar(path, mapFile(path)); }

Container openJar(const std::string &source, std::span<const uint8_t> bytes) {
  Container jar{.source = source, .jar = bytes, .members = readZipDirectory(bytes, source)};
  for (const Member &member : jar.members)
    if (llvm::StringRef(member.path).equals_insensitive("META-INF/MANIFEST.MF"))
      jar.manifest = Manifest(std::string(asText(jar.read(member))), jar.describe(member));
  return jar;
}

Container openFolder(const std::string &path) {
  Container folder{.source = path, .isFolder = true};
  addFiles(folder, [](const std::string &name, FolderItem) { return path::filename(name) != ".git"; });
  return folder;
}

Container openImpliedFolder(const std::string &path, std::string_view mainClass) {
  Container folder{.source = path, .isFolder = true};
  if (isSmall(path)) {
    addFiles(folder, [](const std::string &name, FolderItem) { return isImplied(name); });
  } else {
    warn("the folder ", path,
         " is large, so only the packages that the main class leads to are taken from it", note,
         "name it in --class-path to take every file");
    addPackagesReached(folder, mainClass);
  }
  return folder;
}

std::unique_ptr<ClassFile> tryParseClass(std::vector<uint8_t> bytes) {
  try {
    return parseClassFile(std::move(bytes));
  } catch (const ClassFormatFailure &) {
    return nullptr;
  }
}

} // namespace jaot
