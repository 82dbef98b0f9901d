// --link takes an object file, an archive and a shared library, and the executable needs none of them afterwards.

// CHECK: object 1
// CHECK-NEXT: archive 2
// CHECK-NEXT: shared 3
// CHECK-NEXT: no absent in java.library.path

//--- Main.java
class Main {
    static native int object();
    static native int archive();
    static native int shared();

    public static void main(String[] args) {
        System.loadLibrary("object");
        System.out.println("object " + object());
        System.loadLibrary("named");
        System.out.println("archive " + archive());
        try {
            System.loadLibrary("shared");
            System.out.println("shared " + shared());
            System.loadLibrary("absent");
        } catch (UnsatisfiedLinkError e) {
            System.out.println(e.getMessage());
        }
    }
}

//--- object.c
#include <jni.h>
static jint loads;
JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) { return ++loads, JNI_VERSION_1_8; }
JNIEXPORT jint Java_Main_object(JNIEnv *env, jclass type) { return loads; }

//--- member.c
#include <jni.h>
static jint two(JNIEnv *env, jclass type) { return 2; }
JNIEXPORT jint JNI_OnLoad_named(JavaVM *vm, void *reserved) {
  JNIEnv *env;
  (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8);
  (*env)->RegisterNatives(env, (*env)->FindClass(env, "Main"), &(JNINativeMethod){"archive", "()I", two}, 1);
  return JNI_VERSION_1_8;
}

//--- dependency.c
int three(void) { return 3; }

//--- shared.c
#include <jni.h>
int three(void);
JNIEXPORT jint Java_Main_shared(JNIEnv *env, jclass type) { return three(); }
