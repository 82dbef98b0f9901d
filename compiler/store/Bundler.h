// A class takes a fifth less room when it is compressed with its neighbours, but then reading it costs a
// millisecond. So the pack has each of the JDK's classes both ways, and an executable takes from the bundles
// those that it is unlikely to read.
#pragma once

#include "compiler/store/StoreWriter.h"

#include <deque>

namespace jaot {

/// A store whose image has a BundledClass for each class among these resources, which are not compressed.
std::string writeBundles(std::vector<JimageResource> resources, const Compressor &compressor);

class Bundler {
public:
  /// Takes what writeBundles gave.
  explicit Bundler(StoreView source) : source(source) {}

  /// Adds each bundle that saves room, and turns the resources that it replaces into references. Those last
  /// as long as the bundler.
  void bundle(StoreWriter &writer, std::span<JimageResource> resources,
              FunctionRef<bool(const JimageResource &)> isLikelyRead);

private:
  StoreView source;
  std::deque<BundledClass> references;
};

} // namespace jaot
