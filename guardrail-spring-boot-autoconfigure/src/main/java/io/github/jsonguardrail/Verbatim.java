package io.github.jsonguardrail;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that a text, a number or a date is taken from the input. The model is asked to
 * take it from there, and a reply is rejected unless the value occurs in a user message
 * or in the result of a tool that did not fail. {@link Source} narrows that input, and
 * {@link Checked} gives the passage of each value.
 * <p>
 * A text must be copied, apart from letter case, spacing, typography and markup, and may
 * not begin or end inside a number. A number or a date may have any spelling that the
 * setting {@code locales} allows, such as {@code 1.250,00} or {@code 3rd of April 2026}.
 * Numbers in words need ICU4J on the class path. Of a date with a time, only the day is
 * looked for.
 * <p>
 * It goes on a {@code String}, a number or a date, or on a collection, array or
 * {@code Optional} of them, at any depth of the output type, and needs no {@code @Valid}.
 * Anywhere else it stops start-up. Null and a blank text quote nothing and pass: add
 * {@code @NotNull} or {@code @NotBlank} to require a value.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER,
		ElementType.TYPE_USE })
public @interface Verbatim {

}
