// Libraries, threads and stacks at their limits: unloading, a thread that never detaches, overflow through C.
// RUN: rm -rf %t && split-file %s %t && %cc -shared -fPIC %t/life.c -o %t/liblife.so
// RUN: %cc -shared -fPIC %t/plugin.c -o %t/libplugin.so && %cc -shared -fPIC %t/future.c -o %t/libfuture.so
// RUN: %compare %t/Main.java --options='-Djava.library.path=%t --enable-native-access=ALL-UNNAMED'

//--- Main.java
import java.util.concurrent.*;

class Main {
    static native void abandonThread();
    static native int descend(int depth);
    static native String around(Runnable action);

    static int again(int depth) { return descend(depth + 1); }

    public static class Plugin implements Callable<String> {
        static { System.loadLibrary("plugin"); }
        @Override public native String call();
    }

    static String callPlugin() throws Exception {
        byte[] bytes = Main.class.getResourceAsStream("Main$Plugin.class").readAllBytes();
        var loader = new ClassLoader(null) {
            Class<?> define() { return defineClass(null, bytes, 0, bytes.length); }
        };
        Object plugin = loader.define().getConstructor().newInstance();
        return (String) ((Callable<?>) plugin).call();
    }

    static String onOwnThread(Callable<String> task) throws Exception {
        var result = new FutureTask<>(task);
        Thread thread = new Thread(result);
        thread.start();
        thread.join();
        return result.get();
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("life");
        try {
            System.loadLibrary("future");
        } catch (UnsatisfiedLinkError e) {
            System.out.println(e.getMessage().replaceAll("/.*/", ""));
        }

        abandonThread();
        System.gc();

        try {
            descend(0);
        } catch (StackOverflowError e) {
            System.out.println("overflowed");
        }

        Thread virtual = Thread.startVirtualThread(() -> System.out.println(around(() -> {
            Thread.yield();
            System.gc();
        })));
        virtual.join();

        // One loader at a time may have a library, so the second succeeds only once the first is unloaded.
        System.out.println(onOwnThread(Main::callPlugin));
        for (String second = null; second == null; Thread.sleep(10)) {
            System.gc();
            try {
                System.out.println(second = onOwnThread(Main::callPlugin));
            } catch (ExecutionException e) {
                if (!e.getCause().getMessage().endsWith("already loaded in another classloader"))
                    throw e;
            }
        }
    }
}

//--- life.c
#include <jni.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>

#define JNI(name, ...) (*env)->name(env, __VA_ARGS__)

static void *attachAndEnd(void *given) {
  JavaVM *vm = given;
  JNIEnv *env;
  (*vm)->AttachCurrentThreadAsDaemon(vm, (void **)&env, NULL);
  return JNI(NewStringUTF, "left behind");
}

JNIEXPORT void Java_Main_abandonThread(JNIEnv *env, jclass type) {
  enum { size = 1 << 20 };
  JavaVM *vm;
  pthread_t thread;
  pthread_attr_t attributes;
  void *stack = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  JNI(GetJavaVM, &vm);
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack, size);
  pthread_create(&thread, &attributes, attachAndEnd, vm);
  pthread_join(thread, NULL);
  mprotect(stack, size, PROT_NONE);
}

JNIEXPORT jint Java_Main_descend(JNIEnv *env, jclass type, jint depth) {
  char buffer[32 << 10];
  memset(buffer, depth, sizeof buffer);
  return JNI(CallStaticIntMethod, type, JNI(GetStaticMethodID, type, "again", "(I)I"), depth) + buffer[depth];
}

JNIEXPORT jstring Java_Main_around(JNIEnv *env, jclass type, jobject action) {
  char buffer[200 << 10];
  memset(buffer, 0, sizeof buffer);
  jstring kept = JNI(NewStringUTF, strcpy(buffer, "kept across a yield"));
  JNI(CallVoidMethod, action, JNI(GetMethodID, JNI(GetObjectClass, action), "run", "()V"));
  return kept;
}

//--- plugin.c
#include <jni.h>
#include <stdlib.h>

JNIEXPORT void JNI_OnUnload(JavaVM *vm, void *reserved) { setenv("PLUGIN_STATE", "loaded again", 1); }

JNIEXPORT jstring Java_Main_00024Plugin_call(JNIEnv *env, jobject self) {
  return (*env)->NewStringUTF(env, getenv("PLUGIN_STATE") ? getenv("PLUGIN_STATE") : "loaded");
}

//--- future.c
#include <jni.h>

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) { return 0x7f0000; }
