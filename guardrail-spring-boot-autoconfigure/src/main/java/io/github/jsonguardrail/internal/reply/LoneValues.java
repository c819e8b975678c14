package io.github.jsonguardrail.internal.reply;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.JsonType;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import org.jspecify.annotations.Nullable;

/**
 * Reads a value that a model gives alone, without JSON around it: a constant, a boolean,
 * a number, a time, or the {@code null} of an {@code Optional}. It returns the value as
 * JSON, and leaves it to binding to say whether that fits the type.
 */
final class LoneValues {

	/** Matches 42.0 and 42.00, but not 42.000, whose point may separate thousands. */
	private static final Pattern WHOLE_NUMBER = Pattern.compile("(-?(?:0|[1-9]\\d*+))\\.00?");

	private static final Pattern SHORT_EXPONENT = Pattern.compile("[-\\d.]{1,100}+[eE][-+]?+0?\\d{1,2}");

	private static final Pattern NUMBER_LIKE = Pattern.compile("[-+]?[\\d.,]*\\d");

	private static final Pattern TIME_LIKE = Pattern
		.compile("(?=[^\\d/]*+[\\d/]|UTC|GMT)[-+A-Za-z\\d][-+\\w:./\\[\\]]*+(?<![.:])");

	private final @Nullable Scalar scalar;

	private final boolean strict;

	/** Whether a string is a value of the type, so that quotes are no decoration. */
	private final boolean freeText;

	/** The JSON for each way to write one of a fixed set of values. */
	private final Map<String, String> spellings = new HashMap<>();

	/** The same in lower case, with an empty string where two values share a spelling. */
	private final Map<String, String> anyCase = new HashMap<>();

	LoneValues(BoundType bound, boolean strict) {
		this.scalar = bound.loneValue();
		this.strict = strict;
		this.freeText = this.scalar == null && (bound.shape() instanceof Scalar || bound.shape() instanceof Shape.Any);
		if (this.scalar != null) {
			List<String> literals = this.scalar.literals();
			for (int i = 0; i < literals.size(); i++) {
				define(this.scalar.constants().get(i), literals.get(i));
				define(literals.get(i), literals.get(i));
			}
			if (this.scalar.jsonType() == JsonType.BOOLEAN) {
				define("true", "true");
				define("false", "false");
				// "yes" counts only as a value alone, so {"value": "yes"} is still
				// rejected.
				this.anyCase.putAll(Map.of("yes", "true", "no", "false"));
			}
		}
		if (bound.isOptional()) {
			define("null", "null");
		}
	}

	private void define(String spelling, String json) {
		this.spellings.put(spelling, json);
		this.anyCase.merge(spelling.toLowerCase(Locale.ROOT), json, (one, other) -> one.equals(other) ? one : "");
	}

	/**
	 * Returns the value as JSON where the whole text is one value, and otherwise null.
	 */
	@Nullable String read(String text) {
		List<String> layers = Decoration.peel(text).stream().takeWhile((layer) -> !isJsonOfTheType(layer)).toList();
		return layers.stream()
			.map(this::exactly)
			.filter(Objects::nonNull)
			.findFirst()
			.or(() -> layers.stream()
				.map((layer) -> this.anyCase.get(layer.toLowerCase(Locale.ROOT)))
				.filter(Objects::nonNull)
				.findFirst())
			.filter((json) -> !json.isEmpty())
			.orElse(null);
	}

	/**
	 * Returns whether quotes or brackets are data, as those of {@code [null]} are for a
	 * list.
	 */
	private boolean isJsonOfTheType(String layer) {
		return (this.freeText && layer.startsWith("\"")) || (this.scalar == null && layer.startsWith("["));
	}

	/**
	 * Returns a scalar in its usual form, such as {@code 3} for {@code "3"} or
	 * {@code 3.0}. Any other JSON is returned as it is. So is each string, with
	 * {@code strict}.
	 */
	String normalize(String json) {
		if ((this.strict && json.startsWith("\"")) || json.equals("null") || this.spellings.containsValue(json)) {
			return json;
		}
		String usual = exactly(json.startsWith("\"") ? json.substring(1, json.length() - 1) : json);
		return (usual != null) ? usual : json;
	}

	private @Nullable String exactly(String text) {
		if (this.spellings.containsKey(text) || this.scalar == null || !this.scalar.constants().isEmpty()) {
			return this.spellings.get(text);
		}
		return switch (this.scalar.jsonType()) {
			case INTEGER, NUMBER -> number(text, this.scalar.jsonType() == JsonType.INTEGER);
			case STRING -> TIME_LIKE.matcher(text).matches() ? JsonText.quote(text) : null;
			case BOOLEAN -> null;
		};
	}

	private @Nullable String number(String text, boolean integer) {
		Matcher whole = WHOLE_NUMBER.matcher(text);
		if (integer && whole.matches()) {
			return whole.group(1);
		}
		if (JsonText.NUMBER.matcher(text).matches()) {
			return integer ? withoutExponent(text) : text;
		}
		// 1,000 and 007 are passed on as strings, so that the problem can quote them.
		return NUMBER_LIKE.matcher(text).matches() ? JsonText.quote(text) : null;
	}

	/**
	 * Writes {@code 1.2E3} as {@code 1200}, and leaves a number that is not whole as it
	 * is.
	 */
	private static String withoutExponent(String number) {
		if (!SHORT_EXPONENT.matcher(number).matches()) {
			return number;
		}
		BigDecimal value = new BigDecimal(number).stripTrailingZeros();
		return (value.scale() <= 0) ? value.toPlainString() : number;
	}

	/**
	 * Returns whether each value is one of a few words, which prose seldom has by chance.
	 */
	boolean areWords() {
		return this.scalar == null || this.scalar.jsonType() == JsonType.BOOLEAN
				|| (this.scalar.jsonType() == JsonType.STRING && !this.scalar.constants().isEmpty());
	}

}
