package io.github.jsonguardrail;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that a text is copied from the input. The model is asked to copy it, and a reply
 * is rejected unless the text occurs in a user message or a tool result. Letter case,
 * runs of white space, and the style of quotes and dashes are ignored.
 * <p>
 * It goes on a {@code String}, or on a collection, array or {@code Optional} of them, at
 * any depth of the output type, and needs no {@code @Valid}. Anywhere else it stops
 * start-up. A null or blank text quotes nothing and passes: add {@code @NotBlank} to
 * require one.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER,
		ElementType.TYPE_USE })
public @interface Verbatim {

}
