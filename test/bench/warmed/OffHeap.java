// Loops over memory segments and over heap and direct byte buffers.
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

public class OffHeap {
    static final int COUNT = 100_000;

    static long scan(MemorySegment segment, long seed) {
        for (int i = 0; i < COUNT; i++) segment.setAtIndex(ValueLayout.JAVA_INT, i, (int) (i * seed));
        long sum = 0;
        for (long offset = 0; offset < segment.byteSize(); offset += 8) sum += segment.get(ValueLayout.JAVA_LONG, offset);
        return sum;
    }

    static long scan(ByteBuffer buffer, long seed) {
        buffer.clear();
        while (buffer.remaining() >= 5) buffer.putInt((int) seed++).put((byte) seed);
        long sum = 0;
        for (int i = 0; i + 8 <= buffer.position(); i += 8) sum += buffer.getLong(i);
        return sum;
    }

    static long run(long seed) {
        ByteBuffer heap = ByteBuffer.allocate(4 * COUNT);
        ByteBuffer direct = ByteBuffer.allocateDirect(4 * COUNT).order(ByteOrder.LITTLE_ENDIAN);
        long checksum = 0;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment segment = arena.allocate(4L * COUNT, 8);
            for (int round = 0; round < 120; round++) {
                checksum = checksum * 31 + scan(segment, seed + round) + scan(heap, seed) + scan(direct, round);
            }
        }
        return checksum;
    }

    public static void main(String[] arguments) {
        Timer.measure(arguments, OffHeap::run);
    }
}
