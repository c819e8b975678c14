package javax.validation.constraints;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Stands in for the annotation of Bean Validation 2, which is recognised by its package.
 */
@Retention(RetentionPolicy.RUNTIME)
public @interface NotBlank {

}
