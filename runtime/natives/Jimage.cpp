// Lets the JDK read the store without going through files.
#include "runtime/store/Jimage.h"
#include "runtime/heap/Strings.h"
#include "runtime/natives/Native.h"
#include "runtime/store/Store.h"
#include "runtime/store/StoreFormat.h"

#include <algorithm>

namespace jaot {
namespace {

constinit KnownMethod wrapAddress{"java/nio/DirectByteBuffer", "<init>", "(JJ)V"};

Object *wrap(std::span<const uint8_t> bytes) {
  return construct(wrapAddress, reinterpret_cast<jlong>(bytes.data()), static_cast<jlong>(bytes.size()));
}

/// Null has Java map the file itself, as it must for a real JDK's image.
Object *getNativeMap(String *path) {
  return toUtf8(nonNull(path)) == embeddedJdkImage ? wrap(jdkImage()) : nullptr;
}

ByteArray *unpackFrame(ByteArray *content) {
  std::span packed(reinterpret_cast<const uint8_t *>(nonNull(content).data()), content->length);
  std::optional<size_t> size = unpackedSizeOf(packed);
  if (!size)
    return nullptr;
  ByteArray *result = allocatePrimitiveArray<jbyte>(static_cast<jint>(*size));
  if (!unpack(Packing::Zstd, packed, {reinterpret_cast<uint8_t *>(result->data()), *size}))
    raise("java/io/IOException", "a stored resource of the JDK is damaged");
  return result;
}

/// Null unless the file lies in the store as it is.
Object *viewEmbeddedArchive(String *path) {
  std::optional<std::span<const uint8_t>> file = viewEmbeddedFile(toUtf8(nonNull(path)));
  return file ? wrap(*file) : nullptr;
}

bool isInImage(String *module, String *path) {
  return Jimage(jdkImage().data()).find(toUtf8(*module), toUtf8(*path)).has_value();
}

ByteArray *readZoneDatabase() {
  std::string path = concat(embeddedJavaHome, "/lib/tzdb.dat");
  std::optional<std::vector<uint8_t>> bytes = readEmbeddedFile(path);
  if (!bytes)
    raise("java/io/FileNotFoundException", path);
  ByteArray *array = allocatePrimitiveArray<jbyte>(static_cast<jint>(bytes->size()));
  std::ranges::copy(*bytes, array->data());
  return array;
}

} // namespace

JAOT_NATIVES("jdk/internal/jimage/NativeImageBuffer", native<getNativeMap>("getNativeMap"));
JAOT_NATIVES("jdk/internal/jimage/ImageReaderFactory",
             native<[]() -> String * { return newString(embeddedJdkImage); }>("embeddedImagePath"));
JAOT_NATIVES("jdk/internal/jimage/decompressor/Decompressor", native<unpackFrame>("unpackFrame"));

JAOT_NATIVES("jdk/internal/module/SystemModuleFinders$SystemModuleReader", native<isInImage>("isInImage"));
JAOT_NATIVES("sun/util/calendar/ZoneInfoFile", native<readZoneDatabase>("readDatabase"));
JAOT_NATIVES("java/util/zip/EmbeddedArchive", native<viewEmbeddedArchive>("view"));

} // namespace jaot
