// An access to a mapped file past its new end throws InternalError, soon after, and the program goes on.
// RUN: %compare %s
import static java.nio.file.StandardOpenOption.*;

import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

class Main {
  static long sink;

  static void attempt(String name, Runnable access) {
    try {
      access.run();
      Thread.sleep(1);
      System.out.println(name + ": no error");
    } catch (InternalError | InterruptedException thrown) {
      System.out.println(name + ": " + thrown);
    }
  }

  public static void main(String[] args) throws Exception {
    try (var file = FileChannel.open(Files.createTempFile("shrunken", ""), READ, WRITE, DELETE_ON_CLOSE)) {
      MappedByteBuffer buffer = file.map(FileChannel.MapMode.READ_WRITE, 0, 1 << 16);
      file.truncate(100);
      attempt("inside", () -> buffer.putInt(40, 7));
      attempt("read", () -> sink += buffer.getLong(9000));
      attempt("write", () -> buffer.putShort(9000, (short) 1));
      attempt("short copy", () -> buffer.get(9000, new byte[70]));
      attempt("long copy", () -> buffer.put(0x2000, new byte[40_000]));
      attempt("inside again", () -> System.out.println(buffer.getInt(40)));
    }
  }
}
