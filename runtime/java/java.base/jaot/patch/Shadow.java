package jaot.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Declares a member of the target, so that the patch can use it. A final field that is declared
 * here without {@code final} loses it.
 */
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Shadow {}
