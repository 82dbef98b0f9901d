// A library may change the floating-point mode as it loads, and use the invocation API as the process exits.
// RUN: rm -rf %t && split-file %s %t && %cc -shared -fPIC %t/state.c -o %t/libstate.so
// RUN: %compare %t/Main.java --options='-Djava.library.path=%t --enable-native-access=ALL-UNNAMED'

// HotSpot leaves subnormal numbers flushed, against JLS 4.2.4, and there a second DestroyJavaVM races the launcher's.
// RUN: env BEYOND_JAVA=1 %t.compare/compiled | FileCheck %s
// CHECK: subnormal true
// CHECK-NEXT: hook
// CHECK-NEXT: destroyed 0

//--- Main.java
class Main {
  static class Element { static { System.out.println("initialized"); } }
  static volatile double tiny = Double.MIN_NORMAL;

  static native int destroyFromJava();
  static native void destroyFromOutside();
  static native Object newArray(Class<?> element);
  static native void find(String name);

  public static void main(String[] args) {
    System.loadLibrary("state");
    System.out.println(destroyFromJava());
    newArray(Element[].class);
    for (String name : new String[] {"[", "[x", "[V", "", "java.lang.String", "[Ljava/lang/String"}) {
      try {
        find(name);
      } catch (NoClassDefFoundError e) {
        System.out.println(e);
      }
    }
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
    if (System.getenv("BEYOND_JAVA") != null) {
      System.out.println("subnormal " + (tiny / 4 > 0));
      destroyFromOutside();
    }
  }
}

//--- state.c
#include <jni.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <xmmintrin.h>

static JavaVM *vm;
static pthread_t destroyer;
static sem_t isAttached;

__attribute__((constructor)) static void asFastMathDoes(void) { _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON); }

__attribute__((destructor)) static void cleanUp(void) {
  void *env;
  if (destroyer)
    pthread_join(destroyer, NULL);
  printf("at exit %d", (*vm)->GetEnv(vm, &env, JNI_VERSION_1_8));
  printf(" %d\n", (*vm)->AttachCurrentThread(vm, &env, NULL));
}

static void *destroy(void *unused) {
  void *env;
  (*vm)->AttachCurrentThread(vm, &env, NULL);
  sem_post(&isAttached);
  printf("destroyed %d\n", (*vm)->DestroyJavaVM(vm));
  return NULL;
}

JNIEXPORT jint JNI_OnLoad(JavaVM *given, void *reserved) { return vm = given, JNI_VERSION_1_8; }
JNIEXPORT jint Java_Main_destroyFromJava(JNIEnv *env, jclass type) { return (*vm)->DestroyJavaVM(vm); }

JNIEXPORT void Java_Main_destroyFromOutside(JNIEnv *env, jclass type) {
  pthread_create(&destroyer, NULL, destroy, NULL);
  sem_wait(&isAttached);
}

JNIEXPORT jobject Java_Main_newArray(JNIEnv *env, jclass type, jclass element) {
  return (*env)->NewObjectArray(env, 1, element, NULL);
}

JNIEXPORT void Java_Main_find(JNIEnv *env, jclass type, jstring name) {
  (*env)->FindClass(env, (*env)->GetStringUTFChars(env, name, NULL));
}
