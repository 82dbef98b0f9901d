// The class path and java.home are read-only files inside the executable, for java.io and NIO alike.
// RUN: rm -rf %t && mkdir -p %t/classes/data/empty && echo hello > %t/classes/data/greeting.txt
// RUN: %javac -d %t/classes %s %S/Inputs/Probe.java
// RUN: echo packed > %t/packed.txt && %jar cf %t/library.jar -C %t packed.txt
// RUN: %jaot -cp %t/classes:%t/library.jar Main -o %t/main && rm -r %t/classes %t/library.jar
// RUN: cd %t && ./main | FileCheck %s --match-full-lines
import java.io.*;
import java.net.URL;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.*;

class Main {
  public static void main(String[] args) throws Exception {
    Path data = Path.of(Main.class.getResource("data").toURI()), text = data.resolve("greeting.txt");
    File file = text.toFile();

    // CHECK: walk: {{\[\[, empty, greeting.txt\]\]}}
    Probe.show("walk", () -> Files.walk(data).map(data::relativize).sorted().toList());
    // CHECK: list: {{\[\[empty, greeting.txt\]\]}}
    Probe.show("list", () -> new TreeSet<>(List.of(data.toFile().list())));
    // CHECK: file: {{\[\[6, true, true, false, true\]\]}}
    Probe.show("file", () -> List.of(file.length(), file.isFile(), file.canRead(), file.canWrite(),
                                     file.lastModified() > 0));
    // CHECK: same: {{\[\[true, true, false\]\]}}
    Path roundabout = data.resolve("empty/.././greeting.txt");
    Probe.show("same", () -> List.of(roundabout.toRealPath().equals(text), Files.isSameFile(roundabout, text),
                                     Files.isSameFile(data, text)));
    // CHECK: two readers: [hhe]
    try (var first = new FileInputStream(file); var second = new RandomAccessFile(file, "r")) {
      Probe.show("two readers", () -> "" + (char) first.read() + (char) second.read() + (char) first.read());
    }
    // CHECK: mapped: [o]
    try (var channel = FileChannel.open(text)) {
      Probe.show("mapped", () -> (char) channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()).get(4));
    }
    // CHECK: copied: [hello]
    Probe.show("copied", () -> Files.readString(Files.copy(text, Path.of("copy"))).strip());
    // CHECK: relative: {{\[\[6, true\]\]}}
    try (var folder = (SecureDirectoryStream<Path>) Files.newDirectoryStream(data)) {
      var view = folder.getFileAttributeView(java.nio.file.attribute.BasicFileAttributeView.class);
      Probe.show("relative", () -> List.of(folder.newByteChannel(text.getFileName(), Set.of()).size(),
                                           view.readAttributes().isDirectory()));
    }

    // CHECK: missing: java.nio.file.NoSuchFileException: {{.*}}/data/none
    Probe.show("missing", () -> Files.size(data.resolve("none")));
    // CHECK: folder: java.io.FileNotFoundException: {{.*}}/data (Is a directory)
    Probe.show("folder", () -> new FileInputStream(data.toFile()));
    // CHECK: read a folder: java.io.IOException: {{.*}}
    Probe.show("read a folder", () -> Files.readAllBytes(data));
    // CHECK: not a folder: java.nio.file.NotDirectoryException: {{.*}}/greeting.txt
    Probe.show("not a folder", () -> Files.list(text));
    // CHECK: write: java.io.FileNotFoundException: {{.*}}/greeting.txt (Read-only file system)
    Probe.show("write", () -> new FileOutputStream(file));
    // CHECK: delete: java.nio.file.FileSystemException: {{.*}}/greeting.txt: Read-only file system
    Probe.run("delete", () -> Files.delete(text));
    // CHECK: make: java.nio.file.FileSystemException: {{.*}}/data/new: Read-only file system
    Probe.show("make", () -> Files.createDirectories(data.resolve("new")));

    URL packed = Main.class.getResource("packed.txt");
    // CHECK: in a jar: [packed]
    Probe.show("in a jar", () -> new String(packed.openStream().readAllBytes()).strip());
    // CHECK: jar as a folder: [packed]
    try (var jar = FileSystems.newFileSystem(packed.toURI(), Map.of())) {
      Probe.show("jar as a folder", () -> Files.readString(jar.getPath("packed.txt")).strip());
    }

    // CHECK: java.home: [true]
    Probe.show("java.home", () -> Files.readString(Path.of(System.getProperty("java.home"), "release"))
                                      .contains("JAVA_VERSION=\"25"));
  }
}
