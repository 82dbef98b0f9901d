#include "compiler/store/StoreWriter.h"

#include "compiler/store/Compressor.h"
#include "compiler/store/JimageWriter.h"
#include "compiler/support/Bytes.h"
#include "compiler/support/Failure.h"
#include "runtime/heap/Layout.h"
#include "runtime/store/Store.h"

namespace jaot {
namespace {

constexpr size_t largestStore = layout::storeEnd - layout::store;
constexpr size_t usualStore = size_t{96} << 20;

StoreEntry entryFor(StoredData data, uint16_t origin = 0) {
  return {.data = data.range, .size = data.size, .packing = data.packing, .origin = origin};
}

void checkSize(size_t size) {
  if (size > largestStore)
    fail("the program's classes and resources exceed the limit of ", largestStore >> 20, " MB");
}

} // namespace

StoreWriter::StoreWriter(std::span<const uint8_t> dictionary) : bytes(sizeof(StoreHeader), '\0') {
  bytes.reserve(usualStore); // Growing would copy the JDK; pages that are never touched cost nothing.
  header.dictionary = append(dictionary);
}

StoreRange StoreWriter::append(std::span<const uint8_t> data, size_t alignment) {
  size_t offset = (bytes.size() + alignment - 1) / alignment * alignment;
  checkSize(offset + data.size());
  bytes.resize(offset);
  bytes += asText(data);
  return {static_cast<uint32_t>(offset), static_cast<uint32_t>(data.size())};
}

StoredData StoreWriter::store(std::span<const uint8_t> data) {
  StoreRange range = append(data);
  return {range, range.size, Packing::None};
}

StoredData StoreWriter::store(std::span<const uint8_t> data, const Compressor &compressor) {
  checkSize(data.size());
  std::string packed = compressor.compress(data);
  if (packed.size() >= data.size())
    return store(data);
  return {append(asBytes(packed)), static_cast<uint32_t>(data.size()), Packing::Zstd};
}

void StoreWriter::addFile(std::string_view path, StoredData data) { files.emplace(path, entryFor(data)); }

void StoreWriter::addProgramClass(std::string_view name, StoredData data, uint16_t origin) {
  programClasses.emplace(name, entryFor(data, origin));
}

void StoreWriter::addJdkPackage(std::string_view package, std::string_view module) {
  auto name = moduleNames.find(module);
  if (name == moduleNames.end())
    name = moduleNames.emplace(module, store(asBytes(module))).first;
  jdkPackages.emplace(package, entryFor(name->second));
}

void StoreWriter::addJdkPackageOf(const JimageResource &resource) {
  std::string_view path = resource.path;
  if (size_t slash = path.rfind('/'); slash != std::string_view::npos && path.ends_with(".class"))
    addJdkPackage(path.substr(0, slash), resource.module);
}

uint16_t StoreWriter::addBundle(std::span<const uint8_t> frame, uint32_t classCount) {
  bundles.push_back({append(frame), classCount});
  return bundles.size() - 1;
}

void StoreWriter::setJdkResources(std::vector<JimageResource> resources) {
  header.jdkImage = append(asBytes(writeJimage(std::move(resources))), alignof(JimageHeader));
  addFile(embeddedJdkImage, {header.jdkImage, header.jdkImage.size, Packing::None});
}

void StoreWriter::inherit(StoreView parent, FunctionRef<bool(std::string_view)> isWanted) {
  for (const StoreEntry &package : parent.table(parent.header().jdkPackages))
    addJdkPackage(parent.text(package.name), parent.text(package.data));
  for (const StoreEntry &file : parent.table(parent.header().files))
    if (std::string_view path = parent.text(file.name); path != embeddedJdkImage && isWanted(path))
      addFile(path, {append(parent.bytes(file.data)), file.size, file.packing});
}

StoreRange StoreWriter::appendTable(const Table &table) {
  std::vector<StoreEntry> entries;
  for (const auto &[name, entry] : table)
    entries.emplace_back(entry).name = append(asBytes(name));
  return append(bytesOfArray(entries), alignof(StoreEntry));
}

std::string StoreWriter::finish() && {
  header.files = appendTable(files);
  header.programClasses = appendTable(programClasses);
  header.jdkPackages = appendTable(jdkPackages);
  header.bundles = append(bytesOfArray(bundles), alignof(Bundle));
  bytes.replace(0, sizeof(header), asText(bytesOf(header)));
  return std::move(bytes);
}

} // namespace jaot
