package io.github.jsonguardrail.internal.guard;

import java.math.BigDecimal;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;

/**
 * Knows what a {@code double} does to a number. The Anthropic, Gemini and Ollama clients
 * parse a call's arguments and write them again, so {@code 12000000.50} arrives as
 * {@code 1.20000005E7}, and digits past the fifteenth may be others than the model wrote.
 */
final class ArgumentNumbers {

	private static final int SAFE_DIGITS = 15;

	/** The exponent is short, so that the plain notation is too. */
	private static final Pattern NUMBER = Pattern
		.compile("-?(?:0|[1-9]\\d{0,30})(?:\\.\\d{1,30})?(?:[eE][-+]?\\d\\d?)?");

	/**
	 * How Java writes a large or small double. Its last digits differ between versions.
	 */
	private static final Pattern SCIENTIFIC = Pattern.compile("-?[1-9]\\.\\d{1,17}E-?\\d{1,3}");

	private ArgumentNumbers() {
	}

	/** Returns whether a number is written as Java writes a double that is full. */
	static boolean mayHaveLostDigits(String number) {
		boolean isOfADouble = SCIENTIFIC.matcher(number).matches()
				|| Double.toString(Double.parseDouble(number)).equals(number);
		return isOfADouble && !fitsADouble(new BigDecimal(number));
	}

	/**
	 * Returns a number in plain notation, or null where the text is none or is too long
	 * to be safe in a double.
	 */
	static @Nullable String plain(String text) {
		BigDecimal number = NUMBER.matcher(text).matches() ? new BigDecimal(text) : null;
		if (number == null || !fitsADouble(number)) {
			return null;
		}
		return (text.contains("E") || text.contains("e")) ? number.stripTrailingZeros().toPlainString() : text;
	}

	private static boolean fitsADouble(BigDecimal number) {
		BigDecimal digits = number.stripTrailingZeros();
		return digits.precision() - Math.min(digits.scale(), 0) <= SAFE_DIGITS;
	}

}
