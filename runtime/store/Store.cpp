#include "runtime/store/Store.h"

#include "runtime/heap/Layout.h"
#include "runtime/store/Jimage.h"
#include "runtime/store/StoreFormat.h"
#include "runtime/support/Concat.h"
#include "runtime/support/Fatal.h"

#include <algorithm>

namespace jaot {
namespace {

constinit uintptr_t storeAddress = layout::store;

using Table = StoreRange StoreHeader::*;

/// The rest of the table, from the first name that is not less than this one.
std::span<const StoreEntry> entriesFrom(Table table, std::string_view name) {
  StoreView store = currentStore();
  std::span<const StoreEntry> entries = store.table(store.header().*table);
  auto nameOf = [&](const StoreEntry &entry) { return store.text(entry.name); };
  return {std::ranges::lower_bound(entries, name, {}, nameOf), entries.end()};
}

const StoreEntry *findEntry(Table table, std::string_view name) {
  std::span<const StoreEntry> rest = entriesFrom(table, name);
  return !rest.empty() && currentStore().text(rest[0].name) == name ? rest.data() : nullptr;
}

std::vector<uint8_t> unpacked(std::string_view name, Packing packing, std::span<const uint8_t> packed,
                              size_t size) {
  std::vector<uint8_t> bytes(size);
  if (!unpack(packing, packed, bytes))
    fatal(concat("the stored copy of ", name, " is damaged"));
  return bytes;
}

std::optional<std::vector<uint8_t>> readEntry(Table table, std::string_view name) {
  const StoreEntry *entry = findEntry(table, name);
  if (!entry)
    return std::nullopt;
  return unpacked(name, entry->packing, currentStore().bytes(entry->data), entry->size);
}

} // namespace

StoreView currentStore() { return StoreView(reinterpret_cast<const uint8_t *>(storeAddress)); }

void useStore(const uint8_t *store) { storeAddress = reinterpret_cast<uintptr_t>(store); }

std::vector<uint8_t> unpackWhole(std::string_view name, std::span<const uint8_t> packed) {
  return unpacked(name, Packing::Zstd, packed, unpackedSizeOf(packed).value_or(0));
}

std::span<const uint8_t> jdkImage() { return currentStore().bytes(currentStore().header().jdkImage); }

std::string_view jdkModuleOfPackage(std::string_view package) {
  const StoreEntry *entry = findEntry(&StoreHeader::jdkPackages, package);
  return entry ? currentStore().text(entry->data) : std::string_view();
}

std::optional<std::vector<uint8_t>> findJdkClass(std::string_view name) {
  size_t slash = name.rfind('/');
  std::string_view module = slash == std::string_view::npos ? "" : jdkModuleOfPackage(name.substr(0, slash));
  if (module.empty())
    return std::nullopt;
  std::optional<JimageResource> found = Jimage(jdkImage().data()).find(module, concat(name, ".class"));
  if (!found)
    return std::nullopt;
  return unpacked(name, found->isCompressed ? Packing::Zstd : Packing::None, found->content, found->size);
}

std::optional<std::vector<uint8_t>> findProgramClass(std::string_view name) {
  return readEntry(&StoreHeader::programClasses, name);
}

uint32_t programClassOrigin(std::string_view name) {
  const StoreEntry *entry = findEntry(&StoreHeader::programClasses, name);
  if (!entry)
    fatal(concat(name, " is not a class of the program"));
  return entry->origin;
}

std::optional<EmbeddedFile> statEmbeddedFile(std::string_view path) {
  if (const StoreEntry *entry = findEntry(&StoreHeader::files, path))
    return EmbeddedFile{.isDirectory = false, .size = entry->size};
  std::string prefix = concat(path, '/');
  std::span<const StoreEntry> rest = entriesFrom(&StoreHeader::files, prefix);
  if (!rest.empty() && currentStore().text(rest[0].name).starts_with(prefix))
    return EmbeddedFile{.isDirectory = true, .size = 0};
  return std::nullopt;
}

std::optional<std::vector<uint8_t>> readEmbeddedFile(std::string_view path) {
  return readEntry(&StoreHeader::files, path);
}

std::optional<std::span<const uint8_t>> viewEmbeddedFile(std::string_view path) {
  const StoreEntry *entry = findEntry(&StoreHeader::files, path);
  if (!entry || entry->packing != Packing::None)
    return std::nullopt;
  return currentStore().bytes(entry->data);
}

size_t storedSizeOf(std::string_view path) {
  const StoreEntry *entry = findEntry(&StoreHeader::files, path);
  return entry ? entry->data.size : 0;
}

std::vector<std::string_view> listEmbeddedDirectory(std::string_view path) {
  std::string prefix = concat(path, '/');
  std::vector<std::string_view> children;
  for (const StoreEntry &entry : entriesFrom(&StoreHeader::files, prefix)) {
    std::string_view name = currentStore().text(entry.name);
    if (!name.starts_with(prefix))
      break;
    name.remove_prefix(prefix.size());
    name = name.substr(0, name.find('/'));
    if (!name.empty() && (children.empty() || children.back() != name))
      children.push_back(name);
  }
  return children;
}

} // namespace jaot
