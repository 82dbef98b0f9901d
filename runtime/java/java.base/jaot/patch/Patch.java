package jaot.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a class whose members are merged into a JDK class of the same package. Its name means the
 * target wherever it is used, and members with no annotation are added to the target.
 */
@Target(ElementType.TYPE)
public @interface Patch {
  /** The binary name of the target. */
  String value();
}
