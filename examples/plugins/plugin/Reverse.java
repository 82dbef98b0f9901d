public class Reverse implements Host.Plugin {
  @Override
  public String transform(String text) {
    return new StringBuilder(text).reverse().toString();
  }
}
