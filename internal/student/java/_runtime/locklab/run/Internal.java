package locklab.run;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a stand-in's member that the real class does not have. It is public only for the rest of the
 * runtime, and the allow-list refuses it.
 */
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Internal {}
