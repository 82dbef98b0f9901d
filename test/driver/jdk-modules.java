// An executable carries the JDK modules that its program could need, and reads their resources from itself.
// RUN: %compare %s
// RUN: %jaot -cp %t.compare/classes Main --interpret-all --limit-modules java.sql -o %t && not %t 2>&1 | FileCheck %s
// CHECK: 1,234.50
// CHECK: UnsupportedCharsetException: x-MacThai
//
// A module of the JDK can be the program.
// RUN: %jaot -m jdk.jartool/sun.tools.jar.Main --interpret-all -o %t && %t --version | FileCheck %s --check-prefix=JAR
// JAR: jar 25
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.util.Locale;

class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(String.format(Locale.GERMANY, "%,.2f", 1234.5));
    System.out.println(Charset.forName("x-MacThai"));
    System.out.println(java.sql.Date.valueOf("2020-02-29").toLocalDate());
    System.out.println(Class.forName("javax.naming.".concat("Name")).getModule());

    var url = java.util.BitSet.class.getResource("BitSet.class");
    System.out.println(url + " " + java.util.Arrays.hashCode(url.openStream().readAllBytes()));
    var jrt = FileSystems.getFileSystem(URI.create("jrt:/"));
    for (String folder : new String[] {"/modules/java.sql", "/modules/java.base/java/math", "/packages/java.sql"})
      System.out.println(Files.list(jrt.getPath(folder)).map(Object::toString).sorted().toList());
  }
}
