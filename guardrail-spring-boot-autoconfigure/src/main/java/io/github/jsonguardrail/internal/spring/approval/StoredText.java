package io.github.jsonguardrail.internal.spring.approval;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes any text fit for a column. PostgreSQL refuses NUL, and drivers turn half a
 * surrogate pair into a question mark, so these are stored as {@code ␛} and four
 * hexadecimal digits. So is {@code ␛} itself. All other text stays readable in SQL.
 */
final class StoredText {

	private static final Pattern UNSAFE = Pattern.compile("[\\x00␛\\p{Cs}]");

	private static final Pattern ESCAPE = Pattern.compile("␛(\\p{XDigit}{4})");

	private StoredText() {
	}

	static String encode(String text) {
		return UNSAFE.matcher(text).replaceAll((match) -> "␛" + HexFormat.of().toHexDigits(match.group().charAt(0)));
	}

	static String decode(String stored) {
		return ESCAPE.matcher(stored)
			.replaceAll((match) -> Matcher
				.quoteReplacement(String.valueOf((char) HexFormat.fromHexDigits(match.group(1)))));
	}

}
