package io.github.jsonguardrail.internal.json;

/**
 * The characters that models put around a string.
 */
public final class Quotes {

	private static final String CURLY_DOUBLE = "“”„＂";

	private static final String CURLY_SINGLE = "‘’";

	private static final String LOOKALIKES = "\"'\\`«»「」" + CURLY_DOUBLE + CURLY_SINGLE;

	private Quotes() {
	}

	public static boolean isStraight(char c) {
		return c == '"' || c == '\'';
	}

	public static boolean opensString(char c) {
		return isStraight(c) || (c > '~' && (c == '‘' || CURLY_DOUBLE.indexOf(c) >= 0));
	}

	/**
	 * Returns whether a character may have been meant as a quote, or as part of one.
	 */
	public static boolean isQuoteLike(char c) {
		return LOOKALIKES.indexOf(c) >= 0;
	}

	/**
	 * Returns whether a character closes a string. Curly quotes close each other
	 * whichever way they face.
	 */
	public static boolean closes(char opener, char c) {
		return c == opener
				|| (c > '~' && opener > '~' && ((opener == '‘') ? CURLY_SINGLE : CURLY_DOUBLE).indexOf(c) >= 0);
	}

	/**
	 * Returns the index of the next unescaped run of quotes that closes the given one, or
	 * -1.
	 */
	static int closer(String text, int from, char opener, int length) {
		for (int i = from; i < text.length(); i++) {
			char c = text.charAt(i);
			if (c == '\\') {
				i++;
			}
			else if (closes(opener, c) && (length == 1 || (Chars.at(text, i + 1) == c && Chars.at(text, i + 2) == c))) {
				return i;
			}
		}
		return -1;
	}

	/**
	 * Returns the index of a quote that seems meant to close a string which a quote of
	 * another style opened, or -1.
	 */
	public static int mismatchedCloser(String text, int opener, int to) {
		boolean straight = isStraight(text.charAt(opener));
		boolean inPair = false;
		for (int i = opener + 1; i < to; i++) {
			char c = text.charAt(i);
			if (straight ? CURLY_DOUBLE.indexOf(c) >= 0 : c == '"') {
				char next = Chars.toAscii(Chars.at(text, JsonText.skipSpace(text, i + 1)));
				if (!inPair && ",:}]".indexOf(next) >= 0) {
					return i;
				}
				inPair = !inPair;
			}
		}
		return -1;
	}

}
