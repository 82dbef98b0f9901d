package jaot.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Sends the target's own calls of a method or constructor, or its reads of a field, to this static
 * method instead. It takes the receiver, if there is one, and then the arguments.
 */
@Target(ElementType.METHOD)
public @interface Intercept {
  /** The member, as in "java.lang.Runtime.availableProcessors" or "java.io.File.<init>". */
  String use();

  /** The names of the methods to change; by default, all that use the member. */
  String[] in() default {};

  String reason();
}
