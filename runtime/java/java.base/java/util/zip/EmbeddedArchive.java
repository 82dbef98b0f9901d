package java.util.zip;

import jaot.patch.*;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import jdk.internal.misc.Unsafe;

/** A jar inside the executable, read where it lies. It has only the methods that ZipFile calls. */
final class EmbeddedArchive extends RandomAccessFile {
  private ByteBuffer contents;

  /** Never called, as each constructor of RandomAccessFile opens a file. */
  private EmbeddedArchive() throws FileNotFoundException {
    super("", "r");
  }

  /** Null unless the file is embedded. */
  static EmbeddedArchive find(File file) {
    ByteBuffer contents = view(file.getPath());
    if (contents == null)
      return null;
    try {
      var archive = (EmbeddedArchive) Unsafe.getUnsafe().allocateInstance(EmbeddedArchive.class);
      archive.contents = contents;
      return archive;
    } catch (InstantiationException e) {
      throw new InternalError(e);
    }
  }

  @Override
  public long length() {
    return contents.capacity();
  }

  @Override
  public void seek(long position) throws IOException {
    if (position < 0)
      throw new IOException("Negative seek offset");
    contents.position((int) Math.min(position, length()));
  }

  @Override
  public int read(byte[] target, int offset, int length) {
    int count = Math.min(length, contents.remaining());
    contents.get(target, offset, count);
    return count == 0 && length != 0 ? -1 : count;
  }

  @Override
  public void close() {}

  private static native ByteBuffer view(String path);
}

@Patch("java.util.zip.ZipFile$Source")
final class ZipSourcePatch {
  @Intercept(use = "java.io.RandomAccessFile.<init>",
             reason = "Opening an embedded file copies it, and looking for one resource opens every jar.")
  private static RandomAccessFile openArchive(File file, String mode) throws FileNotFoundException {
    RandomAccessFile embedded = EmbeddedArchive.find(file);
    return embedded != null ? embedded : new RandomAccessFile(file, mode);
  }
}
