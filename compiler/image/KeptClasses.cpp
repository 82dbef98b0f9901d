#include "compiler/image/KeptClasses.h"

#include "compiler/store/Compressor.h"
#include "compiler/support/Bytes.h"
#include "runtime/classfile/ClassFile.h"
#include "runtime/loader/Loading.h"
#include "runtime/store/StoreFormat.h"

#include <algorithm>

namespace jaot {

void keepGeneratedClasses() {
  constexpr int level = 6;
  std::optional<Compressor> compressor;
  forEachClass([&](Class &klass) {
    if (klass.inStore || klass.isArray() || klass.isPrimitive() || !klass.keptBytes.empty())
      return;
    if (!compressor)
      compressor.emplace(currentStore().bytes(currentStore().header().dictionary), level);
    std::string packed = compressor->compress(klass.file().bytes);
    klass.keptBytes = klass.arena.allocateArray<uint8_t>(packed.size());
    std::ranges::copy(asBytes(packed), klass.keptBytes.begin());
  });
}

} // namespace jaot
