package io.github.jsonguardrail.internal.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.shape.RepromptTemplate;
import org.jspecify.annotations.Nullable;

/**
 * The table of settings. Properties, annotations, start-up checks and the endpoint all
 * read it.
 */
public enum Setting {

	MAX_ATTEMPTS("max-attempts", Integer.class, 3, upTo(Integer.MAX_VALUE)),

	MESSAGE("message", String.class, Settings.DEFAULT_MESSAGE, UnaryOperator.identity()),

	REPROMPT("reprompt", String.class, Settings.DEFAULT_PROMPT + "\n\nProblems:\n{{problems}}\n\nFormat:\n{{format}}",
			(text) -> new RepromptTemplate((String) text).text()),

	STRICT("strict", Boolean.class, false, UnaryOperator.identity()),

	REPAIR("repair", Boolean.class, false, UnaryOperator.identity()),

	ON_TRUNCATION("on-truncation", String.class, "fail", (value) -> {
		String name = value.toString().strip().toLowerCase(Locale.ROOT);
		return require(name.equals("fail") || name.equals("reprompt"), "fail or reprompt", name);
	}),

	MAX_LENGTH("max-length", Integer.class, Settings.DEFAULT_MAX_LENGTH, upTo(Integer.MAX_VALUE)),

	/** Jackson binds by recursion, and trusts the stack up to 1000. */
	MAX_DEPTH("max-depth", Integer.class, 128, upTo(1000)),

	LOCALES("locales", String[].class, null, Setting::languageTags),

	RETRY_TEMPERATURE("retry.temperature", Double.class, null, Setting::temperature),

	RETRY_MAX_OUTPUT_TOKENS("retry.max-output-tokens", Integer.class, null, upTo(Integer.MAX_VALUE)),

	/** The names of beans in a declaration, and {@link RetryModels} in a guardrail. */
	RETRY_MODEL("retry.model", String[].class, null,
			(value) -> (value instanceof String[] names) ? beanNames(names) : value),

	RETRY_TOKEN_BUDGET("retry.token-budget", Integer.class, null, upTo(Integer.MAX_VALUE)),

	RETRY_FAILED_ELEMENTS("retry.failed-elements", Boolean.class, false, UnaryOperator.identity()),

	REVIEW_SAMPLES("review.samples", Integer.class, 1, upTo(Integer.MAX_VALUE)),

	REVIEW_TEMPERATURE("review.temperature", Double.class, null, Setting::temperature);

	private final String key;

	private final Class<?> type;

	@SuppressWarnings("ImmutableEnumChecker") // A string, a number or a boolean
	private final @Nullable Object defaultValue;

	@SuppressWarnings("ImmutableEnumChecker")
	private final UnaryOperator<Object> check;

	Setting(String key, Class<?> type, @Nullable Object defaultValue, UnaryOperator<Object> check) {
		this.key = key;
		this.type = type;
		this.defaultValue = defaultValue;
		this.check = check;
	}

	public String key() {
		return this.key;
	}

	public Class<?> type() {
		return this.type;
	}

	/** Returns this setting's value among those that were given, or else its default. */
	@Nullable Object valueIn(Map<Setting, Object> given) {
		return given.getOrDefault(this, this.defaultValue);
	}

	/**
	 * Returns whether the attempt loop applies this setting, which it then can to any
	 * guardrail, however that was built.
	 */
	public boolean isOfTheLoop() {
		return this == MAX_ATTEMPTS || this.key.startsWith("retry.") || this.key.startsWith("review.");
	}

	/**
	 * Returns a value as it is stored.
	 * @throws IllegalArgumentException if it is not allowed
	 */
	public Object checked(Object value) {
		try {
			return this.check.apply(value);
		}
		catch (IllegalArgumentException ex) {
			String reason = String.valueOf(ex.getMessage());
			throw reason.startsWith(this.key) ? ex : new IllegalArgumentException(this.key + " " + reason, ex);
		}
	}

	private static Object beanNames(String[] given) {
		List<String> names = words(given);
		return require(names.size() == 1 || names.size() == 2, "the name of one model bean, or of two", names);
	}

	/**
	 * People write {@code de-CH} or {@code de_CH}, and YAML reads an unquoted {@code no}
	 * as false.
	 */
	private static Object languageTags(Object given) {
		List<String> tags = new ArrayList<>();
		for (String word : words((String[]) given)) {
			Locale locale = Locale.forLanguageTag(word.replace('_', '-'));
			require(!word.equals("false"), "a language tag; in YAML, write Norwegian as \"no\" in quotes", word);
			require(hasLocaleData(locale), "the tag of a language that the JDK knows, such as de or en-GB", word);
			tags.add(locale.toLanguageTag());
		}
		return List.copyOf(tags);
	}

	private static boolean hasLocaleData(Locale locale) {
		return !locale.getLanguage().isEmpty() && Stream.of(Locale.getAvailableLocales())
			.anyMatch((available) -> available.getLanguage().equals(locale.getLanguage()));
	}

	private static List<String> words(String[] given) {
		return Stream.of(given)
			.flatMap(Pattern.compile("[\\h\\v]+")::splitAsStream)
			.filter((word) -> !word.isEmpty())
			.toList();
	}

	/** No provider takes more than 2. */
	private static Object temperature(Object value) {
		return require((double) value >= 0 && (double) value <= 2, "from 0 to 2", value);
	}

	private static UnaryOperator<Object> upTo(int most) {
		return (value) -> require((int) value <= most, "at most " + most,
				require((int) value >= 1, "at least 1", value));
	}

	private static Object require(boolean holds, String rule, Object value) {
		if (!holds) {
			throw new IllegalArgumentException("must be " + rule + ", but is " + value);
		}
		return value;
	}

}
