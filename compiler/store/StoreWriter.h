// Assembles the format of runtime/store/StoreFormat.h.
#pragma once

#include "runtime/store/Jimage.h"
#include "runtime/store/StoreFormat.h"

#include <map>
#include <vector>

namespace jaot {

class Compressor;

/// Bytes that are in the store already. Several entries may share them.
struct StoredData {
  StoreRange range;
  uint32_t size;
  Packing packing;
};

class StoreWriter {
public:
  explicit StoreWriter(std::span<const uint8_t> dictionary);

  StoredData store(std::span<const uint8_t> bytes);
  StoredData store(std::span<const uint8_t> bytes, const Compressor &compressor);

  // In each table, the first entry of a name wins.
  void addFile(std::string_view path, StoredData data);
  void addProgramClass(std::string_view name, StoredData data, uint16_t origin);
  /// Notes the package of this resource, if it is a class.
  void addJdkPackageOf(const JimageResource &resource);
  /// Gives its number.
  uint16_t addBundle(std::span<const uint8_t> frame, uint32_t classCount);
  void setJdkResources(std::vector<JimageResource> resources);

  /// Copies the JDK's packages, and the files of java.home that are wanted, from another store.
  void inherit(StoreView parent, FunctionRef<bool(std::string_view path)> isWanted);

  std::string finish() &&;

private:
  using Table = std::map<std::string, StoreEntry, std::less<>>;

  StoreRange append(std::span<const uint8_t> data, size_t alignment = 1);
  StoreRange appendTable(const Table &table);
  void addJdkPackage(std::string_view package, std::string_view module);

  std::string bytes;
  StoreHeader header;
  Table files;
  Table programClasses;
  Table jdkPackages;
  std::vector<Bundle> bundles;
  std::map<std::string, StoredData, std::less<>> moduleNames;
};

} // namespace jaot
