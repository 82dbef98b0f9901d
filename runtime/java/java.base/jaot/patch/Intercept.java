package jaot.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Sends the calls that some methods of the target make to this static method instead. It takes the
 * receiver, if there is one, and then the arguments.
 */
@Target(ElementType.METHOD)
public @interface Intercept {
  /** The names of the calling methods. */
  String[] in();

  /** The called method, as in {@code "java.lang.Runtime.availableProcessors"}. */
  String call();

  String reason();
}
