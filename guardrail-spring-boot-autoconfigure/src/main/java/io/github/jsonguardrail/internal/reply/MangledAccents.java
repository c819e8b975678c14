package io.github.jsonguardrail.internal.reply;

import java.util.regex.Pattern;

/**
 * Recognizes a Unicode escape that a model garbled, so that it gives a control character
 * in place of a letter with an accent.
 */
final class MangledAccents {

	/**
	 * The ways in which models garble a Unicode escape. Most have zeros too many, which
	 * leaves a control character and the last hex digits of the letter. Others lose their
	 * first digits, which leaves a control character in the middle of a word. Tabs, line
	 * breaks, a terminal's colours and the usual separators are none of these.
	 */
	private static final Pattern MANGLED_ACCENT = Pattern
		.compile("(?i)\\\\u00(?:0[0-5]\\p{XDigit}{2}|(?:0[b-f]|1[0-7])\\p{XDigit}"
				+ "|(?<=\\p{L}\\\\u00)(?:0[2-6ef]|1[0-9a])\\p{L})");

	private MangledAccents() {
	}

	/**
	 * Returns whether the JSON string that starts at an index has a control escape where
	 * a letter with an accent belongs.
	 */
	static boolean occurIn(String json, int quote) {
		for (int i = quote + 1; json.charAt(i) != '"'; i++) {
			if (json.charAt(i) == '\\') {
				if (json.startsWith("u00", i + 1) && MANGLED_ACCENT.matcher(json)
					.region(i, json.length())
					.useTransparentBounds(true)
					.lookingAt()) {
					return true;
				}
				i++;
			}
		}
		return false;
	}

}
