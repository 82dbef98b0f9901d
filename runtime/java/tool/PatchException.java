/** A patch does not fit this JDK. */
final class PatchException extends RuntimeException {
  private static final long serialVersionUID = 1;

  PatchException(String patch, String problem) {
    super(patch + ": " + problem);
  }
}
