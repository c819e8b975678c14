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
 * It shows that a value is in the input, and not that it is the right one. Make a value
 * nullable where the input may lack it, or the model must invent one.
 * <h2>Where it goes</h2>
 * <p>
 * It goes on a {@code String}, a number or a date, or on a collection, array or
 * {@code Optional} of them, at any depth of the output type or of a tool's parameters. It
 * also goes on a service method, for its answer. Anywhere else it stops start-up. Null
 * quotes nothing, and a blank text passes only where null does.
 * <p>
 * For a map, write {@code Map<String, @Verbatim String>}. It stops start-up inside a
 * class that a custom deserializer or a converter makes, and inside a polymorphic type
 * that does not list its subtypes, since it could not be checked there.
 * <h2>Texts</h2>
 * <p>
 * A text must be copied in whole words. Letter case, typography, and the spaces and
 * punctuation between words do not matter, while those inside a number do. Words are told
 * apart in scripts that have letter case. Letters and digits joined by {@code -} or
 * {@code _} are one word where they hold a digit, so {@code INV-2024} is not in
 * {@code INV-2024-0042}, while {@code Oslo} is in {@code Oslo-based}. Spaces and dashes
 * that group nine or more digits, as in an IBAN, do not matter. Neither do HTML's
 * entities or the escapes of a tool's JSON. Punctuation alone is no quotation.
 * <h2>Numbers and dates</h2>
 * <p>
 * A number or a date may have any spelling that the setting {@code locales} allows, such
 * as {@code 1.250,00} or {@code 3rd of April 2026}. Numbers in words need ICU4J on the
 * class path. Digits that are a part of a date, a time, an account number or a quoted id
 * are no number, except for a {@link java.time.Year}. A date with a time other than
 * midnight needs that time. Where nothing settles how {@code 03/04/2031} or {@code 1,250}
 * is read, either reading passes, and a {@link Checked} has a doubt.
 * <ul>
 * <li>Digits may be written {@code 1,250.00}, {@code 1.250,00}, {@code 1 250,00},
 * {@code 12,34,567} or {@code 1.5E3}, in any script, and with at most 100
 * characters.</li>
 * <li>{@code -EUR 45.10} is negative. {@code (45.10)}, {@code 45.10-} and
 * {@code minus 45.10} count as negative and as positive.</li>
 * <li>{@code 15%} is 15 and 0.15. {@code 3 million} is 3000000, and not 3. {@code $5m} is
 * both.</li>
 * <li>With {@code com.ibm.icu:icu4j}, {@code twenty-one} is 21. The words are those of
 * the locale data, which lacks {@code a dozen}.</li>
 * </ul>
 * <p>
 * A date needs its day, month and year in a row, as in {@code 20260403}, {@code 3.4.26}
 * or {@code 03-APR-26}. So {@code next Friday} and {@code 3 April} are not found. A year
 * in two digits is 19xx or 20xx. A time such as {@code 14:30} or {@code 2.30 pm} belongs
 * to the nearest date within 200 characters, and is never moved to another zone.
 * <h2>Locales</h2>
 * <p>
 * Without the setting {@code locales}, the text's other numbers and dates settle how
 * {@code 1,250} or {@code 03/04/2031} is read, and a section number such as {@code 3.2}
 * can settle it wrongly. Month names are then those of every locale, and number words are
 * English. With the setting, all of these are those of the locales, and the first wins
 * where two disagree, as on {@code billion}. A spelling with only one reading, such as
 * {@code 1.250,00}, counts in any locale.
 * <h2>Limits</h2>
 * <p>
 * Time grows linearly with the input. To keep it so, each quotation is compared at up to
 * 100 places that have its letters and digits, and all quotations share a further
 * allowance that grows with the input. One that is not found by then counts as missing.
 * Images, audio, video and PDFs cannot be searched.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ ElementType.RECORD_COMPONENT, ElementType.FIELD, ElementType.METHOD, ElementType.PARAMETER,
		ElementType.TYPE_USE })
public @interface Verbatim {

}
