package locklab.run;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a stand-in's public method that the allow-list refuses. Either it is for the rest of the
 * runtime, or it is an overload that we lack, and that javac would otherwise call a wrong argument.
 */
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Refused {}
