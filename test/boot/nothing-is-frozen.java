// Nothing of the machine that built an executable is in it, and each run has its own seeds.
// RUN: rm -rf %t && mkdir -p %t/one %t/other %t/run && %javac -d %t/classes %s
// RUN: cd %t/one && env TZ=Asia/Tokyo SECRET=hunter2 %jaot -cp ../classes Main -o main
// RUN: cd %t/other && env LC_ALL=C HOME=/elsewhere taskset 1 %jaot -cp %t/classes Main -o main
// RUN: cmp %t/one/main %t/other/main
// RUN: not grep -qaF -e hunter2 -e %t -e %jdk %t/one/main
//
// RUN: cd %t/run && env TZ=Europe/Lisbon SECRET=open taskset 1 %java -cp ../classes Main > expected 2> seeds
// RUN: env TZ=Europe/Lisbon SECRET=open taskset 1 ../one/main 2> first | diff expected -
// RUN: ../one/main > /dev/null 2> second && sort first second | uniq -d | count 0
import java.io.File;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.*;
import java.util.concurrent.*;

class Main {
  static final String SECRET = System.getenv("SECRET");
  static final double RANDOM = Math.random();

  public static void main(String[] args) throws Exception {
    Locale.setDefault(Locale.ITALY);
    for (String key : List.of("user.dir", "user.home", "user.name", "os.version", "native.encoding"))
      System.out.println(System.getProperty(key));
    System.out.println(SECRET + " " + ZoneId.systemDefault() + " " + Charset.defaultCharset());
    System.out.println(new File("a").getAbsolutePath() + " " + Path.of("b").toAbsolutePath());
    System.out.println(DateTimeFormatter.ISO_DATE.getLocale() + " " + Locale.getAvailableLocales().length);
    System.out.println(Runtime.getRuntime().availableProcessors() + " " + ForkJoinPool.getCommonPoolParallelism());
    System.out.println(Math.abs(Instant.now().toEpochMilli() - System.currentTimeMillis()) < 60_000);
    System.out.println(CompletableFuture.supplyAsync(() -> "later",
        CompletableFuture.delayedExecutor(1, TimeUnit.MILLISECONDS)).get());

    for (Object seeded : List.of(RANDOM, new Random().nextLong(), ThreadLocalRandom.current().nextLong(),
             new SplittableRandom().nextLong(), UUID.randomUUID()))
      System.err.println(seeded);
  }
}
