package locklab.run;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** What annotations.go puts in the place of Spring's, for Beans to find. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Bean {}
