package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

/**
 * The values that settings allow. Each method returns the value, or throws an
 * {@link IllegalArgumentException} that names the key.
 */
final class SettingLimits {

	private SettingLimits() {
	}

	static @Nullable Integer positive(String key, @Nullable Integer value) {
		require(value == null || value >= 1, key, "at least 1", value);
		return value;
	}

	static @Nullable Integer upTo(int most, String key, @Nullable Integer value) {
		require(value == null || value <= most, key, "at most " + most, value);
		return positive(key, value);
	}

	/** No provider takes more than 2. */
	static @Nullable Double temperature(String key, @Nullable Double value) {
		require(value == null || (value >= 0 && value <= 2), key, "from 0 to 2", value);
		return value;
	}

	static @Nullable Double probability(String key, @Nullable Double value) {
		require(value == null || (value >= 0 && value <= 1), key, "from 0 to 1", value);
		return value;
	}

	/**
	 * People write {@code de-CH} or {@code de_CH}, and YAML reads an unquoted {@code no}
	 * as false.
	 */
	static Locale locale(String key, String tag) {
		Locale locale = Locale.forLanguageTag(tag.replace('_', '-'));
		require(!tag.equals("false"), key, "a language tag; in YAML, write Norwegian as \"no\" in quotes", tag);
		require(hasLocaleData(locale), key, "the tag of a language that the JDK knows, such as de or en-GB", tag);
		return locale;
	}

	static void modelNames(String key, @Nullable List<String> names) {
		require(names == null || names.size() <= 2, key, "the name of one model bean, or of two", names);
	}

	private static boolean hasLocaleData(Locale locale) {
		return !locale.getLanguage().isEmpty() && Stream.of(Locale.getAvailableLocales())
			.anyMatch((available) -> available.getLanguage().equals(locale.getLanguage()));
	}

	private static void require(boolean holds, String key, String rule, @Nullable Object value) {
		if (!holds) {
			throw new IllegalArgumentException(key + " must be " + rule + ", but is " + value);
		}
	}

}
