#include "runtime/kernels/Crc.h"
#include "runtime/natives/io/SystemCalls.h"

#include <libdeflate.h>

namespace jaot {
namespace {

using Checksum = uint32_t(uint32_t, const void *, size_t);

template <Checksum Update>
jint updateWith(jint sum, const void *bytes, jint length) {
  constexpr jint longEnoughToDelaySafepoints = 64 << 10;
  auto update = [&] { return Update(static_cast<uint32_t>(sum), bytes, length); };
  if (length == 0) // Given an empty buffer's null address, libdeflate would start the sum afresh.
    return sum;
  return static_cast<jint>(length < longEnoughToDelaySafepoints ? update() : blocking(update));
}

template <Checksum Update>
jint updateWithByte(jint sum, jint value) {
  auto byte = static_cast<uint8_t>(value);
  return updateWith<Update>(sum, &byte, 1);
}

template <Checksum Update>
jint updateWithArray(jint sum, ByteArray *array, jint offset, jint length) {
  return updateWith<Update>(sum, array->data() + offset, length);
}

template <Checksum Update>
jint updateWithBuffer(jint sum, jlong address, jint offset, jint length) {
  return updateWith<Update>(sum, pointerAt(address + offset), length);
}

} // namespace

JAOT_NATIVES("java/util/zip/CRC32", native<updateWithByte<updateCrc32>>("update"),
             native<updateWithArray<updateCrc32>>("updateBytes0"),
             native<updateWithBuffer<updateCrc32>>("updateByteBuffer0"));

JAOT_NATIVES("java/util/zip/Adler32", native<updateWithByte<libdeflate_adler32>>("update"),
             native<updateWithArray<libdeflate_adler32>>("updateBytes"),
             native<updateWithBuffer<libdeflate_adler32>>("updateByteBuffer"));

} // namespace jaot
