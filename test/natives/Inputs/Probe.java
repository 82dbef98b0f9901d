import java.util.Arrays;
import java.util.concurrent.Callable;

/** Prints what an operation gives or throws, so that failures are compared with `java` too. */
final class Probe {
  interface Action {
    void run() throws Exception;
  }

  static void show(String label, Callable<?> operation) {
    String outcome;
    try {
      outcome = Arrays.deepToString(new Object[] {operation.call()});
    } catch (Exception | LinkageError e) {
      outcome = e.toString();
    }
    System.out.println(label + ": " + outcome);
  }

  static void run(String label, Action action) {
    show(label, () -> {
      action.run();
      return "done";
    });
  }
}
