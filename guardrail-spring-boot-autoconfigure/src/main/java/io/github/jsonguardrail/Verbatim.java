package io.github.jsonguardrail;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that a text, a number or a date is taken from the input. The model is asked to
 * take it from there, and a reply is rejected unless the value occurs in the call's
 * arguments, retrieved segments or tool results. {@link Source} narrows that input, and
 * {@link Checked} gives the passage of each value.
 * <p>
 * A text must be copied in whole words. Letter case, typography, and the spaces and
 * punctuation between words do not matter, while those inside a number do.
 * <p>
 * A number or a date may have any spelling that the setting {@code locales} allows, such
 * as {@code 1.250,00} or {@code 3rd of April 2026}. Numbers in words need ICU4J on the
 * class path. Digits that are a part of a date, a time, an account number or a quoted id
 * are no number, except for a {@link java.time.Year}. A date with a time other than
 * midnight needs that time. Where nothing settles how {@code 03/04/2031} or {@code 1,250}
 * is read, either reading passes, and a {@link Checked} has a doubt.
 * <p>
 * It goes on a {@code String}, a number or a date, or on a collection, array or
 * {@code Optional} of them, at any depth of the output type or of a tool's parameters.
 * Anywhere else it stops start-up. Null quotes nothing, and a blank text passes only
 * where null does.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER,
		ElementType.TYPE_USE })
public @interface Verbatim {

}
