// -Xcheck:jni names a misuse, with the function and the Java stack, where the program would otherwise crash.
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: %javac Main.java && %cc -c misuse.c && %jaot Main.class --link misuse.o -o main
// RUN: export JAOT_OPTIONS=-Xcheck:jni
// RUN: not ./main stale-argument 2>&1 | FileCheck %s --check-prefix=STALE-ARGUMENT
// RUN: not ./main stale-global 2>&1 | FileCheck %s --check-prefix=STALE-GLOBAL
// RUN: not ./main wrong-delete 2>&1 | FileCheck %s --check-prefix=WRONG-DELETE
// RUN: not ./main wrong-array 2>&1 | FileCheck %s --check-prefix=WRONG-ARRAY
// RUN: not ./main wrong-field 2>&1 | FileCheck %s --check-prefix=WRONG-FIELD
// RUN: not ./main wrong-argument 2>&1 | FileCheck %s --check-prefix=WRONG-ARGUMENT
// RUN: not ./main wrong-result 2>&1 | FileCheck %s --check-prefix=WRONG-RESULT
// RUN: not ./main wrong-thread 2>&1 | FileCheck %s --check-prefix=WRONG-THREAD
// RUN: ./main pending 2>&1 | FileCheck %s --check-prefix=PENDING

// STALE-ARGUMENT: FATAL ERROR in native method: GetObjectClass: stale local reference
// STALE-ARGUMENT-NEXT: at Main.misuse
// STALE-ARGUMENT-NEXT: at Main.main
// STALE-GLOBAL: FATAL ERROR in native method: GetObjectClass: stale global reference: it was deleted
// WRONG-DELETE: FATAL ERROR in native method: DeleteGlobalRef: the reference is local, not global
// WRONG-ARRAY: FATAL ERROR in native method: GetIntArrayElements: expected an array of int, but got an instance of java.lang.String
// WRONG-FIELD: FATAL ERROR in native method: GetStaticLongField: the type of Main.count is int, not long
// WRONG-ARGUMENT: FATAL ERROR in native method: CallStaticVoidMethodV: the argument is an instance of java.lang.Class, not of java.lang.String
// WRONG-RESULT: FATAL ERROR in native method: return: the result is an instance of java.lang.Class, not of java.lang.String
// WRONG-THREAD: FATAL ERROR in native method: FindClass: the JNIEnv belongs to another thread
// PENDING: WARNING in native method: NewStringUTF: called while a java.lang.NoClassDefFoundError is pending
// PENDING: survived

//--- Main.java
class Main {
    static int count;
    static void take(String text) {}
    static native void keep(Object object);
    static native String misuse(String kind);

    public static void main(String[] args) {
        System.loadLibrary("misuse");
        keep(new Object());
        misuse(args[0]);
        System.err.println("survived");
    }
}

//--- misuse.c
#include <jni.h>
#include <pthread.h>
#include <string.h>

#define JNI(name, ...) (*env)->name(env __VA_OPT__(,) __VA_ARGS__)

static jobject kept;

static void *borrow(void *borrowed) {
  JNIEnv *env = borrowed;
  return JNI(FindClass, "Main");
}

JNIEXPORT void Java_Main_keep(JNIEnv *env, jclass type, jobject object) { kept = object; }

JNIEXPORT jstring Java_Main_misuse(JNIEnv *env, jclass type, jstring text) {
  const char *kind = JNI(GetStringUTFChars, text, NULL);
  if (!strcmp(kind, "stale-argument"))
    JNI(GetObjectClass, kept);
  if (!strcmp(kind, "stale-global")) {
    jobject global = JNI(NewGlobalRef, text);
    JNI(DeleteGlobalRef, global);
    JNI(NewGlobalRef, type);
    JNI(GetObjectClass, global);
  }
  if (!strcmp(kind, "wrong-delete"))
    JNI(DeleteGlobalRef, text);
  if (!strcmp(kind, "wrong-array"))
    JNI(GetIntArrayElements, text, NULL);
  if (!strcmp(kind, "wrong-field"))
    JNI(GetStaticLongField, type, JNI(GetStaticFieldID, type, "count", "I"));
  if (!strcmp(kind, "wrong-argument"))
    JNI(CallStaticVoidMethod, type, JNI(GetStaticMethodID, type, "take", "(Ljava/lang/String;)V"), type);
  if (!strcmp(kind, "wrong-thread")) {
    pthread_t thread;
    pthread_create(&thread, NULL, borrow, env);
    pthread_join(thread, NULL);
  }
  if (!strcmp(kind, "pending")) {
    JNI(FindClass, "Absent");
    JNI(NewStringUTF, "too soon");
    JNI(ExceptionClear);
  }
  return strcmp(kind, "wrong-result") ? text : type;
}
