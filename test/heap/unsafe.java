// Unsafe reaches fields, statics, arrays and native memory, at any alignment.
// RUN: %compare %s
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import sun.misc.Unsafe;

@SuppressWarnings("removal")
class Main {
  static Object staticReference = "before";
  static short staticShort = 3;
  Object reference = "initial";
  long number = 5;

  abstract static class Abstract {}

  public static void main(String[] args) throws Exception {
    Field instance = Unsafe.class.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Unsafe unsafe = (Unsafe) instance.get(null);

    Main bare = (Main) unsafe.allocateInstance(Main.class);
    long reference = unsafe.objectFieldOffset(Main.class.getDeclaredField("reference"));
    long number = unsafe.objectFieldOffset(Main.class.getDeclaredField("number"));
    System.out.println(unsafe.compareAndSwapObject(bare, reference, "initial", "wrong"));
    System.out.println(unsafe.compareAndSwapObject(bare, reference, null, "swapped"));
    System.out.println(unsafe.getAndAddLong(bare, number, -7) + " " + bare.number + bare.reference);
    for (Class<?> type : new Class<?>[] {Abstract.class, Runnable.class, int[].class, Class.class})
      try {
        unsafe.allocateInstance(type);
      } catch (Exception e) {
        System.out.println(e);
      }

    Field first = Main.class.getDeclaredField("staticReference");
    Field second = Main.class.getDeclaredField("staticShort");
    unsafe.putObject(unsafe.staticFieldBase(first), unsafe.staticFieldOffset(first), "after");
    unsafe.putShort(unsafe.staticFieldBase(second), unsafe.staticFieldOffset(second), (short) -2);
    System.out.println(staticReference + " " + staticShort);

    Object[] objects = new Object[3];
    System.out.println(Unsafe.ARRAY_OBJECT_INDEX_SCALE + " " + Unsafe.ARRAY_LONG_BASE_OFFSET % 8);
    unsafe.putOrderedObject(objects, Unsafe.ARRAY_OBJECT_BASE_OFFSET + 8L, "last");
    System.out.println(Arrays.toString(objects));

    long memory = unsafe.reallocateMemory(unsafe.allocateMemory(4), 24);
    unsafe.setMemory(memory, 24, (byte) 1);
    unsafe.putDouble(memory + 3, Math.PI);
    byte[] bytes = new byte[24];
    unsafe.copyMemory(null, memory, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, 24);
    unsafe.freeMemory(memory);
    System.out.println(unsafe.getDouble(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + 3L));

    // Bulk reads in the other byte order are copySwapMemory.
    ByteBuffer buffer = ByteBuffer.allocateDirect(96).order(ByteOrder.BIG_ENDIAN);
    while (buffer.hasRemaining()) buffer.put(bytes);
    short[] shorts = new short[48];
    int[] ints = new int[24];
    long[] longs = new long[12];
    buffer.flip().asShortBuffer().get(shorts);
    buffer.asIntBuffer().get(ints);
    buffer.asLongBuffer().get(longs);
    System.out.println(Arrays.deepHashCode(new Object[] {shorts, ints, longs}));
  }
}
