// The first String.format.
public class Format {
  public static void main(String[] args) {
    System.out.println(String.format("%-8s %5d %,.2f %x", "total", args.length, 1234.5, 255));
  }
}
