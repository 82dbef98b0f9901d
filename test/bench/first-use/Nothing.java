// The floor for the others: start, print, exit.
public class Nothing {
  public static void main(String[] args) {
    System.out.println("nothing");
  }
}
