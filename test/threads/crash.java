// A fault in native code prints the Java stack and aborts, as on HotSpot.
// RUN: rm -rf %t && split-file %s %t && cd %t && %javac Main.java && %cc -shared -fPIC faults.c -o libfaults.so
// RUN: %cc -shared -fPIC stuck.c ./libfaults.so -o libstuck.so
// RUN: %jaot Main.class -Djava.library.path=. --enable-native-access=ALL-UNNAMED -o main && ulimit -c 0
// DEFINE: %{crash} = sh -c './main $0 2>&1; echo "status $?"'

// RUN: %{crash} 0 | FileCheck %s --check-prefixes=WRITE,STACK
// WRITE: Fatal signal SIGSEGV at 0x{{.*}} in {{.*}}libfaults.so (Java_Main_fault+{{[0-9]+}}), accessing 0x10
// RUN: %{crash} 1 | FileCheck %s --check-prefixes=OVERFLOW,STACK
// OVERFLOW: Fatal signal SIGSEGV
// RUN: %{crash} 2 | FileCheck %s --check-prefixes=ABORT,STACK
// ABORT: Fatal signal SIGABRT
// STACK-NEXT: Java stack of thread "worker":
// STACK-NEXT: at Main.fault(Native Method)
// STACK-NEXT: at Main.lambda$main$0(Main.java:6)
// STACK: status 134

// The full report needs a lock that another thread keeps.
// RUN: %{crash} 3 | FileCheck %s --check-prefix=LOCKED
// LOCKED: Fatal signal SIGSEGV
// LOCKED-NEXT: at Main.fault
// LOCKED-NEXT: at Main.lambda$main$0
// LOCKED: status 134

//--- Main.java
class Main {
  static native void fault(int kind);

  public static void main(String[] args) {
    System.loadLibrary("faults");
    new Thread(() -> fault(Integer.parseInt(args[0])), "worker").start();
  }
}

//--- faults.c
#include <dlfcn.h>
#include <jni.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <unistd.h>

sem_t isLoaderLocked;

static int descend(volatile int depth) { return depth < 0 ? 0 : descend(depth + 1) + 1; }
static void *loadForEver(void *unused) { return dlopen("./libstuck.so", RTLD_NOW); }

JNIEXPORT void Java_Main_fault(JNIEnv *env, jclass type, jint kind) {
  pthread_t thread;
  if (kind == 1)
    descend(0);
  if (kind == 2)
    abort();
  if (kind == 3 && pthread_create(&thread, NULL, loadForEver, NULL) == 0)
    sem_wait(&isLoaderLocked);
  *(volatile int *)16 = 0;
}

//--- stuck.c
#include <semaphore.h>
#include <unistd.h>

extern sem_t isLoaderLocked;

__attribute__((constructor)) static void neverFinish(void) {
  sem_post(&isLoaderLocked);
  pause();
}
