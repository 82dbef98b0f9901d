package jaot.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Gives this method, declared native, the JDK's body of the one with the same descriptor. */
@Target(ElementType.METHOD)
public @interface Original {
  /** The name of that method, which may be {@code "<clinit>"}. */
  String value();
}
