// Lets jdk.internal.jimage read the store.
#include "runtime/heap/Strings.h"
#include "runtime/natives/Native.h"
#include "runtime/store/Store.h"
#include "runtime/store/StoreFormat.h"

#include <zstd.h>

namespace jaot {
namespace {

constinit KnownMethod wrapAddress{"java/nio/DirectByteBuffer", "<init>", "(JJ)V"};

/// Null has Java map the file itself, as it must for a real JDK's image.
Object *getNativeMap(String *path) {
  if (toUtf8(nonNull(path)) != embeddedJdkImage)
    return nullptr;
  std::span<const uint8_t> image = jdkImage();
  return construct(wrapAddress, reinterpret_cast<jlong>(image.data()), static_cast<jlong>(image.size()));
}

ByteArray *unpackFrame(ByteArray *content) {
  std::span packed(reinterpret_cast<const uint8_t *>(nonNull(content).data()), content->length);
  unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > INT32_MAX)
    return nullptr;
  ByteArray *result = allocatePrimitiveArray<jbyte>(static_cast<jint>(size));
  if (!unpack(Packing::Zstd, packed, {reinterpret_cast<uint8_t *>(result->data()), size}))
    raise("java/io/IOException", "a stored resource of the JDK is damaged");
  return result;
}

} // namespace

JAOT_NATIVES("jdk/internal/jimage/NativeImageBuffer", native<getNativeMap>("getNativeMap"));
JAOT_NATIVES("jdk/internal/jimage/ImageReaderFactory",
             native<[]() -> String * { return newString(embeddedJdkImage); }>("embeddedImagePath"));
JAOT_NATIVES("jdk/internal/jimage/decompressor/Decompressor", native<unpackFrame>("unpackFrame"));

} // namespace jaot
