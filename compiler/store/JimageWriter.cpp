#include "compiler/store/JimageWriter.h"

#include "compiler/support/Bytes.h"
#include "runtime/support/Concat.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>

#include <array>
#include <bit>
#include <map>

namespace jaot {
namespace {

using namespace JimageAttribute;
using Attributes = std::array<uint32_t, Count>;

/// The parts before and after the last separator. Without one, all is in the second.
std::pair<std::string_view, std::string_view> splitLast(std::string_view text, char separator) {
  size_t at = text.rfind(separator);
  if (at == std::string_view::npos)
    return {{}, text};
  return {text.substr(0, at), text.substr(at + 1)};
}

class JimageWriter {
public:
  JimageWriter() {
    // Offset zero stands for no string, and for no location.
    stringOffset("");
    locations.push_back(End);
  }

  void addResource(const JimageResource &resource);
  void addFolders();
  std::string finish() const;

private:
  struct Location {
    std::string name;
    uint32_t offset;
  };

  struct Folder {
    std::vector<uint32_t> children; // Their locations.
    bool hasFiles = false;
  };

  uint32_t stringOffset(std::string_view text);
  uint32_t addLocation(std::string name, Attributes attributes, std::span<const uint8_t> content);
  uint32_t addListing(std::string_view tree, std::string_view path, const std::vector<uint32_t> &words);

  std::string strings;
  llvm::StringMap<uint32_t> stringOffsets;
  std::string locations;
  std::vector<Location> named;
  std::vector<std::span<const uint8_t>> contents;
  std::vector<std::vector<uint32_t>> listings; // What the last contents point at.
  uint32_t contentsSize = 0;
  std::map<std::string, Folder> folders; // By "module/path".
};

uint32_t JimageWriter::stringOffset(std::string_view text) {
  auto [entry, isNew] = stringOffsets.try_emplace(text, strings.size());
  if (isNew)
    strings.append(text).push_back('\0');
  return entry->second;
}

uint32_t JimageWriter::addLocation(std::string name, Attributes attributes,
                                   std::span<const uint8_t> content) {
  auto offset = static_cast<uint32_t>(locations.size());
  attributes[Offset] = contentsSize;
  for (auto [kind, value] : llvm::enumerate(attributes)) {
    int length = (std::bit_width(value) + 7) / 8;
    if (length > 0)
      locations.push_back(static_cast<char>(kind << 3 | (length - 1)));
    while (length-- > 0)
      locations.push_back(static_cast<char>(value >> length * 8));
  }
  locations.push_back(End);
  named.push_back({std::move(name), offset});
  contents.push_back(content);
  contentsSize += content.size();
  return offset;
}

void JimageWriter::addResource(const JimageResource &resource) {
  auto [parent, file] = splitLast(resource.path, '/');
  auto [base, extension] = splitLast(file, '.');
  if (base.empty() || extension.empty())
    base = file, extension = {};

  Attributes attributes{};
  attributes[Module] = stringOffset(resource.module);
  attributes[Parent] = stringOffset(parent);
  attributes[Base] = stringOffset(base);
  attributes[Extension] = stringOffset(extension);
  attributes[CompressedSize] = resource.isCompressed ? resource.content.size() : 0;
  attributes[Size] = resource.size;

  Folder &folder = folders[concat(resource.module, parent.empty() ? "" : "/", parent)];
  folder.hasFiles = true;
  folder.children.push_back(
      addLocation(concat('/', resource.module, '/', resource.path), attributes, resource.content));
}

/// A folder of the tree "modules" or "packages", or with no path the tree's root.
uint32_t JimageWriter::addListing(std::string_view tree, std::string_view path,
                                  const std::vector<uint32_t> &words) {
  std::string name = concat('/', tree, path.empty() ? "" : "/", path);
  std::span<const uint8_t> content = bytesOfArray(listings.emplace_back(words));
  Attributes attributes{};
  attributes[Module] = path.empty() ? 0 : stringOffset(tree);
  attributes[Base] = stringOffset(path.empty() ? name : path);
  attributes[Size] = content.size();
  return addLocation(name, attributes, content);
}

void JimageWriter::addFolders() {
  // For each module with a folder of that name: whether it is empty there, and the module's name.
  std::map<std::string, std::vector<uint32_t>> packages;

  // A folder sorts after its parent, so going backwards each is complete when its turn comes. The root is
  // last.
  while (!folders.empty()) {
    auto node = folders.extract(std::prev(folders.end()));
    const std::string &path = node.key();
    uint32_t location = addListing("modules", path, node.mapped().children);
    if (!path.empty())
      folders[std::string(splitLast(path, '/').first)].children.push_back(location);

    auto [module, inner] = llvm::StringRef(path).split('/');
    if (!inner.empty() && !inner.starts_with("META-INF")) {
      std::string package = inner.str();
      llvm::replace(package, '/', '.');
      llvm::append_values(packages[package], uint32_t{!node.mapped().hasFiles}, stringOffset(module));
    }
  }

  std::vector<uint32_t> root;
  root.reserve(packages.size());
  for (const auto &[package, modules] : packages)
    root.push_back(addListing("packages", package, modules));
  addListing("packages", "", root);
}

std::string JimageWriter::finish() const {
  // The hash's low bits depend only on the low bits of its input, so an even length could defeat every seed.
  uint32_t length = named.size() | 1;
  std::vector<std::vector<const Location *>> buckets(length);
  for (const Location &location : named)
    buckets[jimageHash(location.name) % length].push_back(&location);
  std::erase_if(buckets, [](const auto &bucket) { return bucket.empty(); });
  llvm::sort(buckets, [](const auto &left, const auto &right) {
    return std::pair(left.size(), left[0]) > std::pair(right.size(), right[0]);
  });

  // Crowded buckets search for a seed that scatters them over free slots; single names take what is left.
  std::vector<int32_t> redirects(length);
  std::vector<uint32_t> offsets(length);
  auto scatter = [&](const std::vector<const Location *> &bucket, int32_t seed) {
    llvm::SmallVector<uint32_t> slots;
    for (const Location *location : bucket) {
      uint32_t slot = jimageHash(location->name, seed) % length;
      if (offsets[slot] || llvm::is_contained(slots, slot))
        return false;
      slots.push_back(slot);
    }
    for (auto [slot, location] : llvm::zip(slots, bucket))
      offsets[slot] = location->offset;
    return true;
  };
  int32_t freeSlot = 0;
  for (const auto &bucket : buckets) {
    int32_t &redirect = redirects[jimageHash(bucket[0]->name) % length];
    if (bucket.size() > 1) {
      for (redirect = 1; !scatter(bucket, redirect);)
        ++redirect;
    } else {
      while (offsets[freeSlot])
        ++freeSlot;
      offsets[freeSlot] = bucket[0]->offset;
      redirect = -1 - freeSlot;
    }
  }

  JimageHeader header{.resourceCount = static_cast<uint32_t>(named.size()),
                      .tableLength = length,
                      .locationsSize = static_cast<uint32_t>(locations.size()),
                      .stringsSize = static_cast<uint32_t>(strings.size())};
  std::string image = concat(asText(bytesOf(header)), asText(bytesOfArray(redirects)),
                             asText(bytesOfArray(offsets)), locations, strings);
  image.reserve(image.size() + contentsSize);
  for (std::span<const uint8_t> content : contents)
    image += asText(content);
  return image;
}

} // namespace

void sortByName(std::vector<JimageResource> &resources) {
  llvm::sort(resources, [](const JimageResource &left, const JimageResource &right) {
    return std::tie(left.module, left.path) < std::tie(right.module, right.path);
  });
}

std::string writeJimage(std::vector<JimageResource> resources) {
  sortByName(resources);
  JimageWriter writer;
  for (const JimageResource &resource : resources)
    writer.addResource(resource);
  writer.addFolders();
  return writer.finish();
}

} // namespace jaot
