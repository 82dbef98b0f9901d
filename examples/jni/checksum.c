#include "Checksum.h" // Written by javac -h.

#include <stdint.h>

enum { modulus = 65521 };

JNIEXPORT jint JNICALL Java_Checksum_adler32(JNIEnv *env, jclass type, jbyteArray data) {
  (void)type;
  jsize length = (*env)->GetArrayLength(env, data);
  uint8_t *bytes = (*env)->GetPrimitiveArrayCritical(env, data, NULL);
  if (!bytes)
    return 0;
  uint32_t low = 1;
  uint32_t high = 0;
  for (jsize i = 0; i < length; i++) {
    low = (low + bytes[i]) % modulus;
    high = (high + low) % modulus;
  }
  (*env)->ReleasePrimitiveArrayCritical(env, data, bytes, JNI_ABORT);
  return (jint)(high << 16 | low);
}
