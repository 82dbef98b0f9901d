// java.io and java.nio.file give the results, exceptions and messages of `java`.
// RUN: %compare %s %S/Inputs/Probe.java
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.time.Instant;
import java.util.*;

class Main {
  public static void main(String[] args) throws Exception {
    streams();
    files();
    paths();
    channels();
    watching();
  }

  static void streams() throws IOException {
    Probe.show("missing", () -> new FileInputStream("missing"));
    Probe.show("read a folder", () -> new FileInputStream("."));
    Probe.show("write a folder", () -> new FileOutputStream("."));
    try (var out = new FileOutputStream("data")) {
      out.write("hello, world".getBytes(), 0, 5);
      out.write(0x1ff);
      out.getFD().sync();
      Probe.run("out of bounds", () -> out.write(new byte[4], 2, Integer.MAX_VALUE));
    }
    try (var out = new FileOutputStream("data", true)) {
      out.write("!!".getBytes());
      Probe.show("appending", () -> out.getChannel().position());
    }
    Probe.show("below a file", () -> new FileInputStream("data/x"));
    var in = new FileInputStream("data");
    Probe.show("read", () -> List.of(in.available(), in.skip(5), in.read(), in.skip(-2), in.available()));
    Probe.show("rest", in::readAllBytes);
    Probe.show("past the end", () -> List.of(in.skip(10), in.available(), in.read()));
    Probe.show("before the start", () -> in.skip(-100));
    in.close();
    Probe.show("closed", in::read);
    Probe.show("nothing from closed", () -> in.read(new byte[0]));
    try (var full = new FileOutputStream("/dev/full")) {
      Probe.run("full", () -> full.write(1));
    }
    try (var file = new RandomAccessFile("data", "rwd")) {
      file.seek(20);
      file.writeLong(-2);
      file.setLength(24);
      Probe.show("shortened", () -> List.of(file.length(), file.getFilePointer()));
      Probe.run("negative length", () -> file.setLength(-1));
    }
    try (var file = new RandomAccessFile("data", "r")) {
      Probe.run("read-only", () -> file.write(1));
    }
  }

  static void files() throws IOException {
    File folder = new File("a/b"), file = new File(folder, "caf\u00e9 \ud83d\ude00");
    Probe.show("make", () -> List.of(folder.mkdir(), folder.mkdirs(), file.createNewFile(), file.createNewFile()));
    Probe.show("list", () -> Arrays.stream(folder.list()).map(String::length).toList());
    Probe.show("list a file", file::list);
    Probe.show("create in nothing", () -> new File("none/x").createNewFile());
    Probe.show("time", () -> List.of(file.setLastModified(1234567890123L), file.lastModified()));
    Probe.show("mode", () -> List.of(file.setExecutable(true), file.canExecute(), file.setReadOnly()));
    Probe.show("rename", () -> List.of(file.renameTo(new File("a/c")), file.exists(), folder.delete()));
    Probe.show("delete what is not empty", () -> new File("a").delete());
    Probe.show("space", () -> new File(".").getTotalSpace() >= new File(".").getUsableSpace());
    Files.createSymbolicLink(Path.of("link"), Path.of("a"));
    Files.createSymbolicLink(Path.of("loop"), Path.of("loop"));
    String here = new File("").getCanonicalPath();
    for (String path : List.of("link/c", "link/none/../x/./y", "link/c/z", "loop", "loop/x"))
      Probe.show("canonical " + path, () -> new File(path).getCanonicalPath().replace(here, ""));
    Probe.show("canonical root", () -> new File("/../none/../..").getCanonicalPath());
  }

  static void paths() throws IOException {
    Path data = Path.of("data"), copy = Path.of("copy");
    Probe.show("no such file", () -> Files.size(Path.of("missing")));
    Probe.show("exists", () -> Files.createDirectory(Path.of("a")));
    Probe.run("not empty", () -> Files.delete(Path.of("a")));
    Probe.show("not a folder", () -> Files.list(data));
    Probe.show("not a link", () -> Files.readSymbolicLink(data));
    Probe.show("loop", () -> Files.size(Path.of("loop")));
    Probe.show("link", () -> Files.readAttributes(Path.of("link"), "isSymbolicLink", NOFOLLOW_LINKS));
    Files.setPosixFilePermissions(data, PosixFilePermissions.fromString("rw-r-----"));
    Files.setLastModifiedTime(data, FileTime.from(Instant.parse("2001-02-03T04:05:06.123456789Z")));
    Files.copy(data, copy, StandardCopyOption.COPY_ATTRIBUTES);
    Files.createLink(Path.of("hard"), copy);
    Probe.show("copy", () -> new TreeMap<>(Files.readAttributes(copy, "unix:mode,nlink,size,lastModifiedTime")));
    Probe.show("same", () -> List.of(Files.mismatch(data, copy), Files.isSameFile(copy, Path.of("hard"))));
    Probe.show("copy from /proc", () -> Files.size(Files.copy(Path.of("/proc/version"), Path.of("version"))) > 0);
    Probe.show("owner", () -> Files.getOwner(copy).getName().equals(System.getProperty("user.name")));
    var users = FileSystems.getDefault().getUserPrincipalLookupService();
    Probe.show("group", () -> users.lookupPrincipalByGroupName("root"));
    Probe.show("no user", () -> users.lookupPrincipalByName("no such user"));
    Probe.show("store", () -> Files.getFileStore(data).type());
    Probe.show("extended", () -> {
      Files.setAttribute(copy, "user:tag", "red".getBytes());
      return Files.getAttribute(copy, "user:tag");
    });
    try (var folder = (SecureDirectoryStream<Path>) Files.newDirectoryStream(Path.of("a"))) {
      folder.move(Path.of("c"), folder, Path.of("d"));
    }
    Probe.show("walk", () -> Files.walk(Path.of(".")).sorted().toList());
  }

  static void channels() throws Exception {
    try (var file = FileChannel.open(Path.of("mapped"), CREATE, READ, WRITE);
         var other = FileChannel.open(Path.of("other"), CREATE, READ, WRITE)) {
      MappedByteBuffer map = file.map(FileChannel.MapMode.READ_WRITE, 4090, 16);
      map.putLong(0x0102030405060708L);
      map.force();
      file.map(FileChannel.MapMode.PRIVATE, 4090, 16).putLong(0);
      ByteBuffer[] parts = {ByteBuffer.allocate(3), ByteBuffer.allocateDirect(20)};
      Probe.show("scatter", () -> List.of(file.position(4090).read(parts), parts[1].get(0), file.read(parts)));
      Probe.show("loaded", () -> map.load().isLoaded());
      Probe.show("transfer", () -> List.of(file.transferTo(4000, 1000, other),
                                           other.transferFrom(file.position(0), 106, 50), other.size()));
      try (FileLock lock = file.lock(0, 10, false)) {
        Probe.show("lock", lock::isValid);
        Probe.show("overlap", file::tryLock);
      }
      Probe.show("truncate", () -> file.truncate(7).size());
    }
    try (var file = AsynchronousFileChannel.open(Path.of("other"), READ, WRITE)) {
      Probe.show("asynchronous", () -> file.write(ByteBuffer.allocate(9), 1000).get() + file.size());
    }
  }

  static void watching() throws Exception {
    try (WatchService service = FileSystems.getDefault().newWatchService()) {
      Path.of("a").register(service, StandardWatchEventKinds.ENTRY_CREATE);
      Files.createFile(Path.of("a/new"));
      WatchEvent<?> event = service.take().pollEvents().getFirst();
      Probe.show("watched", () -> event.kind() + " " + event.context());
    }
  }
}
