package jaot.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Replaces the body of the method with the same name and descriptor. It may be native. */
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Replace {
  /** Why the JDK's own will not do. */
  String value();

  /** The name of the replaced method, where Java cannot spell it: {@code "<clinit>"}. */
  String method() default "";
}
