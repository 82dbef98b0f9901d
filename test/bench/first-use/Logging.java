// The first record of java.util.logging.
import java.util.logging.Logger;

public class Logging {
  public static void main(String[] args) {
    Logger.getLogger("first").info("started");
  }
}
