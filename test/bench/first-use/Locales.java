// The first number in a foreign locale.
import java.text.NumberFormat;
import java.util.Locale;

public class Locales {
  public static void main(String[] args) {
    System.out.println(NumberFormat.getCurrencyInstance(Locale.GERMANY).format(1234.5).length());
  }
}
