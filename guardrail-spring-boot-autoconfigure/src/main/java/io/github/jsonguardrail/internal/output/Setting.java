package io.github.jsonguardrail.internal.output;

import java.util.Locale;
import java.util.function.UnaryOperator;

import io.github.jsonguardrail.internal.format.RepromptTemplate;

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
	MAX_DEPTH("max-depth", Integer.class, 128, upTo(1000));

	private final String key;

	private final Class<?> type;

	@SuppressWarnings("ImmutableEnumChecker") // A string, a number or a boolean
	private final Object defaultValue;

	@SuppressWarnings("ImmutableEnumChecker")
	private final UnaryOperator<Object> check;

	Setting(String key, Class<?> type, Object defaultValue, UnaryOperator<Object> check) {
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

	Object defaultValue() {
		return this.defaultValue;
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
