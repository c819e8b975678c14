package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.Map;

import io.github.jsonguardrail.OnTruncation;
import org.jspecify.annotations.Nullable;

/**
 * The settings as properties, an annotation or the builder give them: unchecked, and null
 * where nothing is set. {@link Settings} resolves them. An IDE shows these descriptions.
 *
 * @param maxAttempts Number of rejected replies at which a call fails.
 * @param message Start of the failure message.
 * @param reprompt Text sent after a rejected reply. It may use {{problems}}, {{format}}
 * and {{type}}.
 * @param strict Whether each property that is not nullable and has no default must be
 * there, in its own JSON type.
 * @param repair Whether to mend syntax slips that have exactly one reading.
 * @param onTruncation Action to take when the model stops at its token limit.
 * @param maxLength Maximum number of characters in a reply.
 * @param maxDepth Maximum nesting of objects and arrays in a reply, up to 1000.
 * @param locales Language tags whose spellings of numbers and dates count as quotations.
 * @param retry Changes to the attempts after the first.
 * @param review Reasons for which a person should look at an answer.
 * @param examples Reviewed examples that the model is shown.
 */
public record GivenSettings(@Nullable Integer maxAttempts, @Nullable String message, @Nullable String reprompt,
		@Nullable Boolean strict, @Nullable Boolean repair, @Nullable OnTruncation onTruncation,
		@Nullable Integer maxLength, @Nullable Integer maxDepth, @Nullable List<String> locales, Retry retry,
		Review review, Examples examples) {

	/** The keys of all settings, such as {@code retry.token-budget}. */
	public static final List<String> KEYS = List.copyOf(SettingKeys.of(GivenSettings.class).keySet());

	static GivenSettings of(Map<String, Object> values) {
		return SettingKeys.create(GivenSettings.class, values);
	}

	Map<String, Object> values() {
		return SettingKeys.valuesOf(this);
	}

	GivenSettings with(Map<String, Object> overrides) {
		if (!KEYS.containsAll(overrides.keySet())) {
			throw new IllegalArgumentException("Not all of " + overrides.keySet() + " are settings");
		}
		Map<String, Object> values = values();
		values.putAll(overrides);
		return of(values);
	}

	/**
	 * The settings under {@code retry}.
	 *
	 * @param temperature Temperature from the second attempt on.
	 * @param maxOutputTokens Token limit with which a reply is asked for afresh, after it
	 * was cut at a lower or unknown one.
	 * @param model Name of the model bean that takes the last attempt, or the names of
	 * one blocking model and one streaming.
	 * @param tokenBudget Number of tokens that a call may use before no further attempt
	 * starts.
	 * @param failedElements Whether to ask only for the failed elements of a list.
	 */
	public record Retry(@Nullable Double temperature, @Nullable Integer maxOutputTokens, @Nullable List<String> model,
			@Nullable Integer tokenBudget, @Nullable Boolean failedElements) {
	}

	/**
	 * The settings under {@code review}.
	 *
	 * @param samples Number of answers to compare, the accepted one among them.
	 * @param temperature Temperature of the samples after the accepted answer.
	 * @param minConfidence Confidence, from 0 to 1, below which an answer is doubted.
	 * Setting it asks the model for token probabilities.
	 * @param ignore Paths of free text, such as $.summary, to leave out of confidence,
	 * samples and calibration.
	 */
	public record Review(@Nullable Integer samples, @Nullable Double temperature, @Nullable Double minConfidence,
			@Nullable List<String> ignore) {
	}

	/**
	 * The settings under {@code examples}.
	 *
	 * @param location Location of a file of JSON Lines, each with a "text" and its
	 * "truth".
	 * @param count Number of the nearest examples that are shown.
	 * @param maxLength Maximum number of characters in the texts and truths that one call
	 * is shown.
	 */
	public record Examples(@Nullable String location, @Nullable Integer count, @Nullable Integer maxLength) {
	}

}
