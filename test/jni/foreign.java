// java.lang.foreign calls C and is called back, from a thread of C's own too.
// RUN: %compare %s --options=--enable-native-access=ALL-UNNAMED
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.*;
import java.util.Arrays;

class Main {
    static final Linker LINKER = Linker.nativeLinker();

    static MethodHandle function(String name, FunctionDescriptor descriptor, Linker.Option... options) {
        return LINKER.downcallHandle(LINKER.defaultLookup().findOrThrow(name), descriptor, options);
    }

    static MemorySegment callback(String name, FunctionDescriptor descriptor, Arena arena) throws Exception {
        return LINKER.upcallStub(MethodHandles.lookup().findStatic(Main.class, name, descriptor.toMethodType()), descriptor, arena);
    }

    static int compare(MemorySegment a, MemorySegment b) {
        System.gc();
        return Integer.compare(a.get(JAVA_INT, 0), b.get(JAVA_INT, 0));
    }

    static MemorySegment onThread(MemorySegment argument) {
        System.out.println("on a daemon: " + Thread.currentThread().isDaemon() + " " + argument.address());
        return argument;
    }

    public static void main(String[] args) throws Throwable {
        try (Arena arena = Arena.ofShared()) {
            System.out.println((double) function("pow", FunctionDescriptor.of(JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE)).invokeExact(2.0, 10.0));

            var quotient = (MemorySegment) function("div", FunctionDescriptor.of(MemoryLayout.structLayout(JAVA_INT, JAVA_INT), JAVA_INT, JAVA_INT))
                    .invokeExact((SegmentAllocator) arena, 17, 5);
            System.out.println(Arrays.toString(quotient.toArray(JAVA_INT)));

            MemorySegment text = arena.allocate(32);
            function("snprintf", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG, ADDRESS, JAVA_INT, JAVA_DOUBLE),
                    Linker.Option.firstVariadicArg(3)).invoke(text, 32L, arena.allocateFrom("%d %.2f"), 4, 0.5);
            System.out.println(text.getString(0));

            MemorySegment state = arena.allocate(Linker.Option.captureStateLayout());
            Object status = function("close", FunctionDescriptor.of(JAVA_INT, JAVA_INT), Linker.Option.captureCallState("errno")).invoke(state, -1);
            System.out.println(status + " errno " + state.get(JAVA_INT, 0));

            long[] onHeap = new long[3];
            function("memset", FunctionDescriptor.of(ADDRESS, ADDRESS, JAVA_INT, JAVA_LONG), Linker.Option.critical(true))
                    .invoke(MemorySegment.ofArray(onHeap).asSlice(8), 255, 8L);
            System.out.println(Arrays.toString(onHeap));

            MemorySegment numbers = arena.allocateFrom(JAVA_INT, 3, 1, 2);
            AddressLayout intPointer = ADDRESS.withTargetLayout(JAVA_INT);
            function("qsort", FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS))
                    .invoke(numbers, 3L, 4L, callback("compare", FunctionDescriptor.of(JAVA_INT, intPointer, intPointer), arena));
            System.out.println(Arrays.toString(numbers.toArray(JAVA_INT)));

            MemorySegment thread = arena.allocate(JAVA_LONG);
            function("pthread_create", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, ADDRESS, ADDRESS)).invoke(thread,
                    MemorySegment.NULL, callback("onThread", FunctionDescriptor.of(ADDRESS, ADDRESS), arena), MemorySegment.ofAddress(42));
            function("pthread_join", FunctionDescriptor.of(JAVA_INT, JAVA_LONG, ADDRESS)).invoke(thread.get(JAVA_LONG, 0), MemorySegment.NULL);

            System.out.println(SymbolLookup.libraryLookup("libm.so.6", arena).find("cos").isPresent());
        }
    }
}
