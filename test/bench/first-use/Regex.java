// The first regular expression.
import java.util.regex.Pattern;

public class Regex {
  public static void main(String[] args) {
    var matcher = Pattern.compile("(?i)(?<user>[\\w.]+)@(\\p{L}+)\\.org").matcher("write to ada.l@example.org");
    System.out.println(matcher.find() ? matcher.group("user") : "none");
  }
}
