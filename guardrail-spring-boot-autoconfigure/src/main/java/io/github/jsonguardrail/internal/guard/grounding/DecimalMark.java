package io.github.jsonguardrail.internal.guard.grounding;

import java.math.BigDecimal;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;

/**
 * The two ways to read the separators among digits. {@code 1,250} has a reading with
 * either mark, and {@code 1.250,00} only with the comma.
 */
enum DecimalMark {

	POINT("." + Characters.DECIMAL_POINT, ","),

	COMMA(",", ".");

	/** Longer runs of digits are no number, which bounds the time to parse one. */
	static final int MAX_LENGTH = 100;

	private final String marks;

	private final Pattern number;

	DecimalMark(String marks, String grouping) {
		this.marks = marks;
		String inThrees = "[1-9]\\d{0,2}(?:[%s' %s]\\d{3})+".formatted(grouping, Characters.TIGHT_SPACE);
		String inLakhs = "[1-9]\\d?(?:[%1$s]\\d\\d)+[%1$s]\\d{3}".formatted(grouping);
		this.number = Pattern.compile("(?:\\d*|%s|%s)(?:[%s]\\d+)?".formatted(inThrees, inLakhs, marks));
	}

	boolean reads(String digits) {
		return digits.length() <= MAX_LENGTH && this.number.matcher(digits).matches();
	}

	/**
	 * Returns the value of digits with separators, or null where this mark gives none.
	 */
	@Nullable BigDecimal read(String digits) {
		if (!reads(digits)) {
			return null;
		}
		StringBuilder plain = new StringBuilder();
		for (int i = 0; i < digits.length(); i++) {
			char character = digits.charAt(i);
			if (Characters.isDigit(character)) {
				plain.append(character);
			}
			else if (this.marks.indexOf(character) >= 0) {
				plain.append('.');
			}
		}
		return new BigDecimal(plain.toString());
	}

}
