// The first stream and collector.
import java.util.Comparator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

public class Streams {
  public static void main(String[] args) {
    System.out.println(Stream.of("pear", "fig", "plum", "apple").sorted(Comparator.reverseOrder())
        .collect(Collectors.groupingBy(String::length, Collectors.joining("+"))));
  }
}
