package io.github.jsonguardrail.internal.guard;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.Year;
import java.util.UUID;
import java.util.regex.Pattern;

import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.JsonType;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.Meaning;
import io.github.jsonguardrail.internal.shape.jackson.NumberLimit;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a scalar was bound to the value that was written. Jackson reads 3.7 as
 * the {@code int} 3, 200 as the {@code byte} -56, 1 as {@code true} or as an enum's
 * second constant, and {@code 30.02.2031} as a day nearby.
 *
 * @param scalar what is expected
 * @param token the kind of token that was written
 * @param text the token's text
 */
record Exactness(Scalar scalar, JsonToken token, String text) {

	static final String OUT_OF_RANGE = ", which is out of range";

	private static final Pattern ORDINAL = Pattern.compile("[-+]?\\d*");

	/**
	 * A {@code float} or {@code double} may round a fraction, but by less than half a
	 * cent.
	 */
	private static final BigDecimal MAX_ROUNDING = new BigDecimal("0.005");

	/**
	 * Returns null where the value is the one that was written. Otherwise it returns a
	 * remark for the problem's message, which may be empty.
	 */
	@Nullable String objectionTo(Object value) {
		if (!this.scalar.constants().isEmpty()) {
			return isConstant() ? null : "";
		}
		return switch (this.scalar.jsonType()) {
			case INTEGER, NUMBER -> objectionToNumber(value);
			case BOOLEAN ->
				(this.text.strip().equalsIgnoreCase("true") || this.text.strip().equalsIgnoreCase("false")) ? null : "";
			case STRING -> objectionToString(value);
		};
	}

	/**
	 * Returns whether a constant was given by its name or an alias, and not by its
	 * ordinal.
	 */
	private boolean isConstant() {
		if (this.scalar.jsonType() == JsonType.STRING && this.token.isNumeric()) {
			return false;
		}
		return this.scalar.constants().contains(this.text) || !ORDINAL.matcher(this.text.strip()).matches();
	}

	private @Nullable String objectionToString(Object value) {
		if (this.scalar.meaning() == Meaning.TEXT || value instanceof Year) {
			return null;
		}
		if (this.token != JsonToken.VALUE_STRING) {
			return (value instanceof Character letter && this.text.equals(letter.toString())) ? null : "";
		}
		if (this.scalar.meaning() == Meaning.DATE) {
			return (this.scalar.binder().day(this.text) != null) ? null : ", which is no date that exists";
		}
		if (value instanceof Character letter) {
			return this.text.equals(letter.toString()) ? null : "";
		}
		return (value instanceof UUID && !this.text.strip().equalsIgnoreCase(value.toString())) ? "" : null;
	}

	private @Nullable String objectionToNumber(Object value) {
		String digits = this.text.strip().replaceFirst("^\\+", "");
		if (!JsonText.NUMBER.matcher(digits).matches() || NumberLimit.isExceededBy(this.text)) {
			return "";
		}
		BigDecimal written = new BigDecimal(digits);
		if (this.scalar.jsonType() == JsonType.INTEGER && written.stripTrailingZeros().scale() > 0) {
			return "";
		}
		if (value instanceof Double || value instanceof Float) {
			return objectionToRounding(written, ((Number) value).doubleValue());
		}
		if (value instanceof BigDecimal || value instanceof BigInteger) {
			return null;
		}
		// A value that is not a Number is of the developer's own class. Its creator may
		// take a double, so the number must fit one.
		boolean kept = (value instanceof Number number) ? written.compareTo(BigDecimal.valueOf(number.longValue())) == 0
				: Double.isFinite(written.doubleValue());
		return kept ? null : OUT_OF_RANGE;
	}

	private static @Nullable String objectionToRounding(BigDecimal written, double bound) {
		if (!Double.isFinite(bound) || (bound == 0 && written.signum() != 0)) {
			return OUT_OF_RANGE;
		}
		BigDecimal exact = new BigDecimal(bound);
		boolean kept = exact.round(new MathContext(written.stripTrailingZeros().precision())).compareTo(written) == 0
				|| exact.subtract(written).abs().compareTo(MAX_ROUNDING) < 0;
		return kept ? null : ", which has more digits than can be kept";
	}

}
