/**
 * Finds the values of an answer in the input that the model was given. Not public API.
 * <p>
 * {@code ValueSearch} is the way in. Each text of the input is a {@code SourceText},
 * which is normalised in stages: JSON's escapes, HTML's entities, and then single
 * characters. Every stage gives a {@code MappedText}, so a match always leads back to the
 * text as the caller gave it. Quotations are compared as {@code Skeleton}s. Numbers and
 * dates are read out of the input, in the {@code Spellings} of some locales, and compared
 * by value. {@code PassageChoice} picks the evidence where a value stands in several
 * places.
 */
@NullMarked
package io.github.jsonguardrail.internal.guard.grounding;

import org.jspecify.annotations.NullMarked;
