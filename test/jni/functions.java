// The JNIEnv and JavaVM functions do what HotSpot's do, and are not fooled by moving objects.
// RUN: rm -rf %t && split-file %s %t && %cc -shared -fPIC %t/functions.c -o %t/libfunctions.so
// RUN: %compare %t/Main.java --options='-Djava.library.path=%t --enable-native-access=ALL-UNNAMED'
// RUN: %t.compare/compiled > %t/plain
// RUN: env JAOT_OPTIONS='-Xgc-stress=200' %t.compare/compiled | diff %t/plain -
// RUN: env JAOT_OPTIONS=-Xcheck:jni %t.compare/compiled 2>&1 | diff %t/plain -

//--- Main.java
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.util.*;

class Main {
    static long counter = 1L << 40;
    static Object sink;
    boolean flag;
    volatile double ratio = 0.25;
    String label = "label";

    Main() {}
    Main(float ratio, String label) { this.ratio = ratio; this.label = label; }
    @Override public String toString() { return label + " " + ratio + " " + flag; }
    static String all(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object o) {
        return List.of(z, b, c, s, i, j, f, d, o).toString();
    }
    static void churn() { for (int i = 0; i < 1000; i++) sink = new byte[100]; System.gc(); }
    static int nested(int depth) { churn(); return depth == 0 ? 0 : recurse(depth - 1); }
    static void log(Object item) { System.out.println(item); }

    static native String many(byte b, double d0, double d1, double d2, double d3, double d4, double d5, double d6,
            double d7, float f, char c, short s, long j, boolean z, Object o);
    static native byte narrow();
    static native boolean truthy();
    static native int over_loaded();
    static native int over_loaded(String[] gr\u00f6\u00dfe);
    static native int gr\u00f6\u00dfe();
    static native int registered();
    static native int missing(long[] values);
    static native int recurse(int depth);
    native void members(Method method, Field field);
    static native void failures();
    static native void strings(String text);
    static native void arrays(int[] values);
    static native void references(Object object);
    static native ByteBuffer buffers(ByteBuffer direct);
    static native Class<?> define(ClassLoader loader, byte[] bytes);
    static native void attach();
    static native void unregister();
    static synchronized native void raise();

    static void attempt(Runnable action) {
        try { action.run(); } catch (RuntimeException | LinkageError e) { log(e); }
    }

    public static void main(String[] args) throws Exception {
        attempt(Main::narrow);
        System.loadLibrary("functions");
        log(many((byte) -1, 0, 1, 2, 3, 4, 5, 6, 7, 8.5f, '\uffff', (short) -2, -3L << 40, true, "last"));
        log(List.of(narrow(), truthy(), over_loaded(), over_loaded(null), gr\u00f6\u00dfe(), registered(), recurse(5)));
        attempt(() -> missing(null));
        new Main().members(Main.class.getMethod("toString"), Main.class.getDeclaredField("label"));
        failures();
        strings("a\0\u00e9\u20ac\ud83d\ude00");
        int[] values = {1, 2, 3, 4};
        arrays(values);
        log(Arrays.toString(values));
        references(new StringBuilder("kept"));
        ByteBuffer direct = ByteBuffer.allocateDirect(5);
        log(buffers(direct).get(1) + " " + direct.get(0));
        ClassLoader loader = new ClassLoader(null) {};
        log(define(loader, Main.class.getResourceAsStream("Main.class").readAllBytes()).getClassLoader() == loader);
        attach();
        attempt(Main::raise);
        log(Thread.holdsLock(Main.class));
        unregister();
        attempt(Main::registered);
    }
}

//--- functions.c
#include <jni.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#define JNI(name, ...) (*env)->name(env __VA_OPT__(,) __VA_ARGS__)
#define NATIVE(type, name, ...) JNIEXPORT type Java_Main_##name(JNIEnv *env, jobject self, ##__VA_ARGS__)
#define SAY(...) do { char line[256]; snprintf(line, sizeof line, __VA_ARGS__); show(env, JNI(NewStringUTF, line)); } while (0)

static JavaVM *vm;
static jclass type;
static jmethodID logId, churnId;

static void show(JNIEnv *env, jobject item) { JNI(CallStaticVoidMethod, type, logId, item); }
static void churn(JNIEnv *env) { JNI(CallStaticVoidMethod, type, churnId); }
static void showPending(JNIEnv *env) {
  jthrowable pending = JNI(ExceptionOccurred);
  JNI(ExceptionClear);
  show(env, pending);
}
static jint answer(JNIEnv *env, jclass self) { return 42; }

JNIEXPORT jint JNI_OnLoad(JavaVM *given, void *reserved) {
  JNIEnv *env;
  vm = given;
  (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_21);
  type = JNI(NewGlobalRef, JNI(FindClass, "Main"));
  logId = JNI(GetStaticMethodID, type, "log", "(Ljava/lang/Object;)V");
  churnId = JNI(GetStaticMethodID, type, "churn", "()V");
  JNI(RegisterNatives, type, &(JNINativeMethod){"registered", "()I", answer}, 1);
  SAY("version %x", JNI(GetVersion));
  return JNI_VERSION_21;
}

NATIVE(jstring, many, jbyte b, jdouble d0, jdouble d1, jdouble d2, jdouble d3, jdouble d4, jdouble d5, jdouble d6,
       jdouble d7, jfloat f, jchar c, jshort s, jlong j, jboolean z, jobject o) {
  churn(env);
  jmethodID all = JNI(GetStaticMethodID, self, "all", "(ZBCSIJFDLjava/lang/Object;)Ljava/lang/String;");
  jvalue values[] = {{.z = z}, {.b = b}, {.c = 'c'}, {.s = s}, {.i = c}, {.j = j}, {.f = f}, {.d = d7}, {.l = o}};
  show(env, JNI(CallStaticObjectMethodA, self, all, values));
  return JNI(CallStaticObjectMethod, self, all, z, b, 'c', s, c, j, f, d0 + d1 + d2 + d3 + d4 + d5 + d6, o);
}

NATIVE(jint, narrow) { return 0x1234FE; }
NATIVE(jint, truthy) { return 0x102; }
NATIVE(jint, over_1loaded__) { return 1; }
NATIVE(jint, over_1loaded___3Ljava_lang_String_2, jobject array) { return 2; }
NATIVE(jint, gr_000f6_000dfe) { return 3; }

NATIVE(jint, recurse, jint depth) {
  jintArray own = JNI(NewIntArray, depth);
  return JNI(CallStaticIntMethod, self, JNI(GetStaticMethodID, self, "nested", "(I)I"), depth) + JNI(GetArrayLength, own);
}

NATIVE(void, members, jobject method, jobject field) {
  jfieldID ratio = JNI(GetFieldID, type, "ratio", "D"), counter = JNI(GetStaticFieldID, type, "counter", "J");
  jmethodID toString = JNI(FromReflectedMethod, method);
  JNI(SetDoubleField, self, ratio, JNI(GetDoubleField, self, ratio) * 2);
  JNI(SetBooleanField, self, JNI(GetFieldID, type, "flag", "Z"), JNI_TRUE);
  JNI(SetObjectField, self, JNI(FromReflectedField, field), JNI(NewStringUTF, "set"));
  JNI(SetStaticLongField, type, counter, JNI(GetStaticLongField, type, counter) + 1);
  churn(env);
  show(env, JNI(CallObjectMethod, self, toString));
  show(env, JNI(NewObject, type, JNI(GetMethodID, type, "<init>", "(FLjava/lang/String;)V"), 1.5f, JNI(NewStringUTF, "new")));
  show(env, JNI(AllocObject, type));
  show(env, JNI(ToReflectedMethod, type, toString, JNI_FALSE));
  show(env, JNI(ToReflectedField, type, counter, JNI_TRUE));
  jclass object = JNI(GetSuperclass, type), sequence = JNI(FindClass, "java/lang/CharSequence");
  jstring plain = JNI(CallNonvirtualObjectMethod, self, object, JNI(GetMethodID, object, "toString", "()Ljava/lang/String;"));
  SAY("%c %ld", JNI(CallCharMethod, plain, JNI(GetMethodID, sequence, "charAt", "(I)C"), 4), JNI(GetStaticLongField, type, counter));
  SAY("%d %d %d %d", JNI(IsAssignableFrom, type, object), JNI(IsInstanceOf, self, sequence), !JNI(GetSuperclass, sequence),
      JNI(IsVirtualThread, self));
  show(env, JNI(GetModule, object));
}

NATIVE(void, failures) {
  jint buffer[2];
  JNI(FindClass, "no/Such"); showPending(env);
  JNI(GetMethodID, self, "churn", "()V"); showPending(env);
  JNI(GetStaticMethodID, self, "absent", "(I)V"); showPending(env);
  JNI(GetFieldID, self, "flag", "I"); showPending(env);
  JNI(GetStaticFieldID, self, "flag", "Z"); showPending(env);
  JNI(AllocObject, JNI(FindClass, "java/util/List")); showPending(env);
  JNI(NewByteArray, -1); showPending(env);
  JNI(GetIntArrayRegion, JNI(NewIntArray, 2), 1, 2, buffer); showPending(env);
  JNI(GetObjectArrayElement, JNI(NewObjectArray, 1, self, NULL), 1); showPending(env);
  JNI(SetObjectArrayElement, JNI(NewObjectArray, 1, self, NULL), 0, self); showPending(env);
  JNI(GetStringRegion, JNI(NewStringUTF, "ab"), 1, 2, (jchar *)buffer); showPending(env);
  JNI(RegisterNatives, self, &(JNINativeMethod){"churn", "()V", answer}, 1); showPending(env);
  JNI(RegisterNatives, self, &(JNINativeMethod){"narrow", "()V", answer}, 1); showPending(env);
  jint entered = JNI(MonitorEnter, self), left = JNI(MonitorExit, self), leftAgain = JNI(MonitorExit, self);
  JNI(ExceptionClear);
  SAY("%d %d %d", entered, left, leftAgain);
}

NATIVE(void, strings, jstring text) {
  const char *utf = JNI(GetStringUTFChars, text, NULL);
  jstring copy = JNI(NewStringUTF, utf);
  const jchar *units = JNI(GetStringChars, copy, NULL);
  char region[8];
  JNI(GetStringUTFRegion, JNI(NewString, units, 6), 1, 2, region);
  SAY("%zu %d %d %x %zu", strlen(utf), JNI(GetStringUTFLength, text), JNI(GetStringLength, copy), units[5], strlen(region));
  JNI(ReleaseStringChars, copy, units);
  JNI(ReleaseStringUTFChars, text, utf);
}

NATIVE(void, arrays, jintArray values) {
  jint *elements = JNI(GetIntArrayElements, values, NULL);
  elements[0] = 10;
  churn(env);
  JNI(ReleaseIntArrayElements, values, elements, JNI_COMMIT);
  elements[1] = 20;
  JNI(ReleaseIntArrayElements, values, elements, JNI_ABORT);
  jintArray local = JNI(NewLocalRef, values);
  elements = JNI(GetPrimitiveArrayCritical, local, NULL);
  elements[2] = 30;
  JNI(ReleasePrimitiveArrayCritical, values, elements, 0);
  JNI(SetIntArrayRegion, local, 3, 1, (jint[]){40});
}

NATIVE(void, references, jobject object) {
  jobject global = JNI(NewGlobalRef, object), weak = JNI(NewWeakGlobalRef, object);
  jobject current = JNI(NewStringUTF, "first");
  for (int i = 0; i < 1000; i++) {
    jobject next = JNI(NewLocalRef, current);
    JNI(DeleteLocalRef, current);
    current = next;
  }
  JNI(PushLocalFrame, 2);
  JNI(NewStringUTF, "dropped");
  jobject survivor = JNI(PopLocalFrame, JNI(NewStringUTF, "survivor"));
  JNI(PushLocalFrame, 2); // The return pops it.
  churn(env);
  show(env, current), show(env, survivor), show(env, weak);
  SAY("%d %d %d %d", JNI(GetObjectRefType, object), JNI(GetObjectRefType, global), JNI(GetObjectRefType, weak),
      JNI(IsSameObject, weak, global));
  JNI(DeleteGlobalRef, global);
  JNI(DeleteWeakGlobalRef, weak);
}

NATIVE(jobject, buffers, jobject direct) {
  static char memory[] = {7, 8};
  *(char *)JNI(GetDirectBufferAddress, direct) = JNI(GetDirectBufferCapacity, direct) + JNI(GetDirectBufferCapacity, self);
  return JNI(NewDirectByteBuffer, memory, sizeof memory);
}

NATIVE(jclass, define, jobject loader, jbyteArray bytes) {
  jbyte *data = JNI(GetByteArrayElements, bytes, NULL);
  jclass defined = JNI(DefineClass, "Main", loader, data, JNI(GetArrayLength, bytes));
  JNI(ReleaseByteArrayElements, bytes, data, JNI_ABORT);
  return defined;
}

static void *work(void *unused) {
  JNIEnv *env;
  jint before = (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8);
  (*vm)->AttachCurrentThread(vm, (void **)&env, &(JavaVMAttachArgs){JNI_VERSION_1_8, "worker", NULL});
  jclass thread = JNI(FindClass, "java/lang/Thread");
  jobject current = JNI(CallStaticObjectMethod, thread, JNI(GetStaticMethodID, thread, "currentThread", "()Ljava/lang/Thread;"));
  churn(env);
  show(env, JNI(CallObjectMethod, current, JNI(GetMethodID, thread, "getName", "()Ljava/lang/String;")));
  SAY("%d %d", before, JNI(IsSameObject, JNI(FindClass, "Main"), type));
  (*vm)->DetachCurrentThread(vm);
  return NULL;
}

NATIVE(void, attach) {
  pthread_t thread;
  pthread_create(&thread, NULL, work, NULL);
  pthread_join(thread, NULL);
  JavaVM *created;
  jsize count;
  JNI_GetCreatedJavaVMs(&created, 1, &count);
  SAY("%d %d %d", created == vm, count, (*vm)->DetachCurrentThread(vm));
}

NATIVE(void, raise) { JNI(ThrowNew, JNI(FindClass, "java/lang/IllegalStateException"), "from C"); }
NATIVE(void, unregister) { JNI(UnregisterNatives, self); }
