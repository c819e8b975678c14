package io.github.jsonguardrail.internal.guard;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.Module;
import io.github.jsonguardrail.OnTruncation;
import io.github.jsonguardrail.internal.reply.ReadOptions;
import io.github.jsonguardrail.internal.shape.RepromptTemplate;
import jakarta.validation.Validator;
import org.jspecify.annotations.Nullable;

/**
 * What a guardrail was built with.
 *
 * @param maxAttempts the number of rejected replies at which a call fails
 * @param message the start of the failure's message
 * @param reprompt what the model is told about a rejected reply
 * @param reading how a reply is read
 * @param onTruncation what to do when the model stops at its token limit
 * @param retry how the later attempts differ from the first
 * @param review how many samples of an answer are compared
 * @param locales whose spellings of numbers and dates count, or none for any
 * @param schema the text of a JSON Schema that the answer must follow, if there is one
 * @param modules the mapper's modules
 * @param validator where the validator comes from, or null for the default one
 * @param given the settings that were set, and not left at their defaults
 */
public record Settings(int maxAttempts, String message, RepromptTemplate reprompt, ReadOptions reading,
		OnTruncation onTruncation, RetrySettings retry, ReviewSettings review, List<Locale> locales,
		@Nullable String schema, List<Module> modules, @Nullable Supplier<? extends Validator> validator,
		Map<Setting, Object> given) {

	public static final int DEFAULT_MAX_LENGTH = 4_000_000;

	public static final String DEFAULT_MESSAGE = "Invalid JSON";

	public static final String DEFAULT_PROMPT = "Answer again with valid JSON in the requested format, and nothing else.";

	/**
	 * Returns the settings that some values make, with the defaults for the rest.
	 * @param given values that have passed {@link Setting#checked}
	 */
	public static Settings of(Map<Setting, Object> given, @Nullable String schema, List<Module> modules,
			@Nullable Supplier<? extends Validator> validator) {
		Function<Setting, Object> value = (setting) -> Objects.requireNonNull(setting.valueIn(given));
		ReadOptions reading = new ReadOptions((boolean) value.apply(Setting.STRICT),
				(boolean) value.apply(Setting.REPAIR), (int) value.apply(Setting.MAX_LENGTH),
				(int) value.apply(Setting.MAX_DEPTH));
		RetrySettings retry = new RetrySettings((Double) given.get(Setting.RETRY_TEMPERATURE),
				(Integer) given.get(Setting.RETRY_MAX_OUTPUT_TOKENS),
				(RetryModels) given.getOrDefault(Setting.RETRY_MODEL, RetryModels.NONE),
				(Integer) given.get(Setting.RETRY_TOKEN_BUDGET), (boolean) value.apply(Setting.RETRY_FAILED_ELEMENTS));
		ReviewSettings review = new ReviewSettings((int) value.apply(Setting.REVIEW_SAMPLES),
				(Double) given.get(Setting.REVIEW_TEMPERATURE));
		List<Locale> locales = ((List<?>) given.getOrDefault(Setting.LOCALES, List.of())).stream()
			.map((tag) -> Locale.forLanguageTag(tag.toString()))
			.toList();
		return new Settings((int) value.apply(Setting.MAX_ATTEMPTS), (String) value.apply(Setting.MESSAGE),
				new RepromptTemplate((String) value.apply(Setting.REPROMPT)), reading,
				OnTruncation.valueOf(value.apply(Setting.ON_TRUNCATION).toString().toUpperCase(Locale.ROOT)), retry,
				review, locales, schema, List.copyOf(modules), validator, Map.copyOf(given));
	}

	/**
	 * Returns a setting's value as a property would give it, or null where it has none.
	 */
	public @Nullable Object find(Setting setting) {
		return setting.valueIn(this.given);
	}

	/** Returns these settings, with a value for one that they leave open. */
	public Settings orElse(Setting setting, Object value) {
		Map<Setting, Object> merged = new HashMap<>(this.given);
		merged.putIfAbsent(setting, value);
		Settings settings = of(merged, this.schema, this.modules, this.validator);
		return this.reading.plain() ? settings.plain() : settings;
	}

	/** Returns these settings as the guardrail's two public constructors have them. */
	public Settings plain() {
		ReadOptions plain = new ReadOptions(this.reading.strict(), this.reading.repair(), this.reading.maxLength(),
				this.reading.maxDepth(), true);
		return new Settings(this.maxAttempts, this.message, this.reprompt, plain, this.onTruncation, this.retry,
				this.review, this.locales, this.schema, this.modules, this.validator, this.given);
	}

}
