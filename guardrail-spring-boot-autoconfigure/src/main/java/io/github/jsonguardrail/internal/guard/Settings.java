package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.Module;
import io.github.jsonguardrail.OnTruncation;
import io.github.jsonguardrail.internal.reply.ReadOptions;
import io.github.jsonguardrail.internal.shape.RepromptTemplate;
import jakarta.validation.Validator;
import org.jspecify.annotations.Nullable;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

/**
 * The settings in effect for an answer or for a tool's arguments: what was given,
 * checked, and with the defaults in its gaps.
 *
 * @param maxAttempts the number of rejections at which a call fails
 * @param message the start of the failure's message
 * @param reprompt what the model is told about a rejection
 * @param reading how a reply is read
 * @param onTruncation what to do when the model stops at its token limit
 * @param retry how the later attempts differ from the first
 * @param review what makes an answer doubtful
 * @param examples how many examples are shown
 * @param locales whose spellings of numbers and dates count, or none for any
 * @param schema the text of a JSON Schema that the answer must follow, if there is one
 * @param modules the mapper's modules
 * @param validator where the validator comes from, or null for the default one
 * @param subject what is checked, which decides the defaults
 * @param given the settings that were set, and not left at their defaults
 */
public record Settings(int maxAttempts, String message, RepromptTemplate reprompt, ReadOptions reading,
		OnTruncation onTruncation, RetrySettings retry, ReviewSettings review, ExampleSettings examples,
		List<Locale> locales, @Nullable String schema, List<Module> modules,
		@Nullable Supplier<? extends Validator> validator, Subject subject, GivenSettings given) {

	public static final int DEFAULT_MAX_LENGTH = 4_000_000;

	public static final String DEFAULT_MESSAGE = "Invalid JSON";

	public static final String DEFAULT_PROMPT = "Answer again with valid JSON in the requested format, and nothing else.";

	/** The key whose value is given as names of beans, and in effect as the models. */
	public static final String RETRY_MODEL = "retry.model";

	/** The key whose value names a file, which only the auto-configuration can read. */
	public static final String EXAMPLES_LOCATION = "examples.location";

	private static final GivenSettings DEFAULT_VALUES = GivenSettings.of(Map.ofEntries(Map.entry("max-attempts", 3),
			Map.entry("message", DEFAULT_MESSAGE), Map.entry("strict", false), Map.entry("repair", false),
			Map.entry("on-truncation", OnTruncation.FAIL), Map.entry("max-length", DEFAULT_MAX_LENGTH),
			Map.entry("max-depth", 128), Map.entry("retry.failed-elements", false), Map.entry("review.samples", 1),
			Map.entry("examples.count", 4), Map.entry("examples.max-length", 8000)));

	public static final Settings DEFAULTS = defaults(Subject.ANSWER);

	public static final Settings TOOL_DEFAULTS = defaults(Subject.TOOL);

	private static Settings defaults(Subject subject) {
		return resolve(subject, GivenSettings.of(Map.of()), RetryModels.NONE, null, List.of(), null);
	}

	private static Settings resolve(Subject subject, GivenSettings given, RetryModels models, @Nullable String schema,
			List<Module> modules, @Nullable Supplier<? extends Validator> validator) {
		GivenSettings all = subject.fill(given);
		SettingLimits.modelNames(RETRY_MODEL, all.retry().model());
		ReadOptions reading = new ReadOptions(requireNonNull(all.strict()), requireNonNull(all.repair()),
				requireNonNull(SettingLimits.positive("max-length", all.maxLength())),
				// Jackson binds by recursion, and trusts the stack up to 1000.
				requireNonNull(SettingLimits.upTo(1000, "max-depth", all.maxDepth())), subject == Subject.PLAIN_ANSWER);
		RetrySettings retry = new RetrySettings(
				SettingLimits.temperature("retry.temperature", all.retry().temperature()),
				SettingLimits.positive("retry.max-output-tokens", all.retry().maxOutputTokens()), models,
				SettingLimits.positive("retry.token-budget", all.retry().tokenBudget()),
				requireNonNull(all.retry().failedElements()));
		ReviewSettings review = ReviewSettings.of(all.review());
		List<Locale> locales = requireNonNullElse(all.locales(), List.<String>of()).stream()
			.map((tag) -> SettingLimits.locale("locales", tag))
			.toList();
		return new Settings(requireNonNull(SettingLimits.positive("max-attempts", all.maxAttempts())),
				requireNonNull(all.message()),
				new RepromptTemplate(requireNonNull(all.reprompt()), subject.placeholder), reading,
				requireNonNull(all.onTruncation()), retry, review, ExampleSettings.of(all.examples()), locales, schema,
				modules, validator, subject, given);
	}

	/**
	 * Returns these settings with one value set.
	 * @param key one of {@link GivenSettings#KEYS}
	 * @param value of the type that {@link GivenSettings} has there, or the
	 * {@link RetryModels} themselves
	 * @throws IllegalArgumentException if the value is not allowed
	 */
	public Settings with(String key, Object value) {
		if (value instanceof RetryModels models) {
			return resolve(this.subject, this.given, models, this.schema, this.modules, this.validator);
		}
		return resolve(this.subject, this.given.with(Map.of(key, value)), this.retry.models(), this.schema,
				this.modules, this.validator);
	}

	/** Returns these settings with the parts that only code can give. */
	public Settings with(@Nullable String schema, List<Module> modules,
			@Nullable Supplier<? extends Validator> validator) {
		return resolve(this.subject, this.given, this.retry.models(), schema, List.copyOf(modules), validator);
	}

	/** Returns these settings as the guardrail's two public constructors have them. */
	public Settings plain() {
		return resolve(Subject.PLAIN_ANSWER, this.given, this.retry.models(), this.schema, this.modules,
				this.validator);
	}

	/** Returns whether a setting was set, and not left at its default. */
	public boolean isGiven(String key) {
		return key.equals(RETRY_MODEL) ? !this.retry.models().equals(RetryModels.NONE)
				: this.given.values().containsKey(key);
	}

	/**
	 * Returns the value in effect for a key, or null where it has none. Equal settings
	 * give equal values, however they were spelt.
	 */
	public @Nullable Object find(String key) {
		return switch (key) {
			case RETRY_MODEL -> isGiven(key) ? this.retry.models() : null;
			case "locales" -> isGiven(key) ? this.locales.stream().map(Locale::toLanguageTag).toList() : null;
			default -> this.subject.fill(this.given).values().get(key);
		};
	}

	/** What is checked, with the reprompt that it has by default. */
	public enum Subject {

		/** The answer of a guardrail that a builder made. */
		ANSWER("type", DEFAULT_PROMPT + "\n\nProblems:\n{{problems}}\n\nFormat:\n{{format}}"),

		/** The answer of a guardrail that a public constructor made. */
		PLAIN_ANSWER("type", DEFAULT_PROMPT),

		/** A tool call. The text says "Error", since some clients drop the error flag. */
		TOOL("tool", "Error: this call was rejected, and the tool did not run.\n\nProblems:\n{{problems}}\n\n"
				+ "Correct the call and make it again. Where you lack a value, ask the user, and do not invent one.");

		/** The placeholder by which a reprompt names what was rejected. */
		private final String placeholder;

		private final String reprompt;

		Subject(String placeholder, String reprompt) {
			this.placeholder = placeholder;
			this.reprompt = reprompt;
		}

		private GivenSettings fill(GivenSettings given) {
			return DEFAULT_VALUES.with(Map.of("reprompt", this.reprompt)).with(given.values());
		}

	}

}
