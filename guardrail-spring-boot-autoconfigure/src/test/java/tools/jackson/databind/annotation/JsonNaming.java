package tools.jackson.databind.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Stands in for Jackson 3's annotation, which is recognised by its package.
 */
@Retention(RetentionPolicy.RUNTIME)
public @interface JsonNaming {

}
