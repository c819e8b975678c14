/**
 * Collects the input that a model was given, and finds the values of an answer in it. Not
 * public API.
 * <p>
 * {@code CallTexts} is the way in. It holds the texts of one call that count as input:
 * {@code OpeningTexts} picks them out of the first request, and each {@code ToolResult}
 * is added as it comes. A {@code ValueSearch} then looks for the values of one answer or
 * tool call.
 * <p>
 * Each text is a {@code SourceText}, which is normalised in stages: JSON's escapes,
 * HTML's entities, and then single characters ({@code Folding}). Every stage gives a
 * {@code MappedText}, so a match always leads back to the text as the caller gave it.
 * Quotations are compared as {@code Skeleton}s. Numbers and dates are read out of the
 * input, in the {@code Spellings} of some locales, and compared by value.
 * {@code PassageChoice} picks the evidence where a value stands in several places.
 */
@NullMarked
package io.github.jsonguardrail.internal.guard.grounding;

import org.jspecify.annotations.NullMarked;
