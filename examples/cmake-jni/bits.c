#include <jni.h>

JNIEXPORT jint JNICALL Java_BitCount_count(JNIEnv *env, jclass owner, jlong value) {
  (void)env;
  (void)owner;
  return __builtin_popcountll(value);
}
