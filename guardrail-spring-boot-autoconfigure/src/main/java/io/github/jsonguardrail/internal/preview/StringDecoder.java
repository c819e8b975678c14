package io.github.jsonguardrail.internal.preview;

import java.util.HexFormat;

/**
 * Decodes the inside of a JSON string, a character at a time.
 */
final class StringDecoder {

	private static final String ESCAPES = "\"\\/bfnrt";

	private static final String ESCAPED = "\"\\/\b\f\n\r\t";

	private static final int UNICODE_ESCAPE_LENGTH = 6;

	private final StringBuilder text = new StringBuilder();

	/** The unfinished escape, from its backslash on. */
	private final StringBuilder escape = new StringBuilder();

	boolean isEndedBy(char c) {
		return c == '"' && this.escape.isEmpty();
	}

	/**
	 * Reads the next character, and returns false if JSON does not allow it there.
	 */
	boolean accept(char c) {
		if (c < ' ') {
			return false;
		}
		if (this.escape.isEmpty()) {
			((c == '\\') ? this.escape : this.text).append(c);
			return true;
		}
		this.escape.append(c);
		if (this.escape.length() == 2) {
			int index = ESCAPES.indexOf(c);
			if (index >= 0) {
				endEscape(ESCAPED.charAt(index));
			}
			return index >= 0 || c == 'u';
		}
		if (!HexFormat.isHexDigit(c)) {
			return false;
		}
		if (this.escape.length() == UNICODE_ESCAPE_LENGTH) {
			endEscape((char) HexFormat.fromHexDigits(this.escape, 2, UNICODE_ESCAPE_LENGTH));
		}
		return true;
	}

	private void endEscape(char decoded) {
		this.text.append(decoded);
		this.escape.setLength(0);
	}

	/**
	 * Returns the text so far, without half a surrogate pair at its end.
	 */
	String soFar() {
		int end = this.text.length();
		return this.text.substring(0,
				(end > 0 && Character.isHighSurrogate(this.text.charAt(end - 1))) ? end - 1 : end);
	}

	/**
	 * Returns the finished text, and makes ready for the next string.
	 */
	String take() {
		String whole = this.text.toString();
		this.text.setLength(0);
		return whole;
	}

}
