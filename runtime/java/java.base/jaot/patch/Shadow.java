package jaot.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Declares a member of the target, so that the patch can use it. A final field stops being final if
 * the patch assigns it outside a constructor.
 */
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Shadow {}
