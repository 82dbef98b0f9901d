package jdk.internal.jimage;

import java.io.IOException;
import java.io.UncheckedIOException;
import jaot.patch.*;
import sun.nio.fs.DefaultFileSystemProvider;

@Patch("jdk.internal.jimage.ImageReaderFactory")
final class ImageReaderFactoryPatch {
  @Replace("The running modules come from the executable, even when java.home names a real JDK")
  public static ImageReader getImageReader() {
    try {
      return ImageReaderFactory.get(DefaultFileSystemProvider.theFileSystem().getPath(embeddedImagePath()));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static native String embeddedImagePath();
}
