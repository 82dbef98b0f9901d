// The first thread pool and future.
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;

public class Executor {
  public static void main(String[] args) {
    try (var pool = Executors.newFixedThreadPool(2)) {
      System.out.println(CompletableFuture.supplyAsync(() -> 6, pool).thenApply(value -> value * 7).join());
    }
  }
}
