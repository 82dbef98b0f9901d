// --link takes an object file, an archive and a shared library, and the executable needs none of them afterwards.
// RUN: rm -rf %t && split-file %s %t && cd %t && %javac Main.java
// RUN: %cc -c object.c member.c && llvm-ar rc libmembers.a member.o
// RUN: %cc -shared -fPIC dependency.c -Wl,-soname,libdependency.so.1 -o libdependency.so.1
// RUN: %cc -shared -fPIC shared.c libdependency.so.1 -Wl,--no-as-needed %jdk/lib/server/libjvm.so -o libshared.so
// RUN: %jaot Main.class --link object.o --link libmembers.a --link libdependency.so.1 --link libshared.so -o main
// RUN: %jaot Main.class --link object.o --link libmembers.a --static -o static

// RUN: not %jaot Main.class --link libshared.so --static 2>&1 | FileCheck %s --check-prefix=CARRIED
// CARRIED: an executable built with --static cannot load libshared.so
// RUN: not %jaot Main.class --link object.c 2>&1 | FileCheck %s --check-prefix=SOURCE
// SOURCE: object.c is not an object file, an archive or a shared library
// RUN: cp object.o other.o && not %jaot Main.class --link object.o --link other.o 2>&1 | FileCheck %s --check-prefix=TWICE
// TWICE: object.o and other.o both define JNI_OnLoad
// TWICE-NEXT: rename the second to JNI_OnLoad_other

// RUN: env JAOT_OPTIONS=-Djava.library.path=. ./static | FileCheck %s --check-prefix=STATIC
// STATIC: archive 2
// STATIC-NEXT: libshared.so: an executable built with --static cannot load shared libraries

// RUN: rm *.o lib* && ./main | FileCheck %s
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
