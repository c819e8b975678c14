package io.github.jsonguardrail.internal.json;

import java.util.regex.Pattern;

/**
 * Asks about single characters of a reply, and about their neighbours. An index may lie
 * outside the text, so that a rule can look around without checking its bounds.
 */
public final class Chars {

	private static final char FIRST_IDEOGRAPH = '\u2E80';

	private static final String FULL_WIDTH = "｛｝［］，：";

	private static final String HALF_WIDTH = "{}[],:";

	private Chars() {
	}

	/** Returns whether a character may be part of a number, a literal or a bare key. */
	public static boolean isWordPart(char c) {
		return (Character.isLetterOrDigit(c) && !isTokenizerMark(c)) || c == '_' || c == '-' || c == '.' || c == '+'
				|| c == '$';
	}

	/**
	 * Returns whether a character is a digit or a letter of a script that puts spaces
	 * between words, as Latin does and Chinese does not.
	 */
	public static boolean isInSpacedScript(char c) {
		return c < FIRST_IDEOGRAPH && Character.isLetterOrDigit(c) && !isTokenizerMark(c);
	}

	/**
	 * Returns whether a character is what a tokenizer writes for a space, a line break or
	 * a tab. A broken server leaves these in the text.
	 */
	public static boolean isTokenizerMark(char c) {
		return c == '▁' || c == 'Ġ' || c == 'Ċ' || c == 'ĉ';
	}

	/**
	 * Returns the ASCII form of a full-width delimiter, and any other character as it is.
	 */
	public static char toAscii(char c) {
		int index = (c >= '，') ? FULL_WIDTH.indexOf(c) : -1;
		return (index >= 0) ? HALF_WIDTH.charAt(index) : c;
	}

	public static boolean hasLineBreak(String text, int from, int to) {
		for (int i = from; i < to; i++) {
			if (text.charAt(i) == '\n') {
				return true;
			}
		}
		return false;
	}

	/**
	 * Returns whether only blanks lie between an index and one end of its line.
	 * @param step 1 to look forward, or -1 to look back
	 */
	public static boolean reachesLineEnd(String text, int from, int step) {
		int i = from;
		while (at(text, i) == ' ' || at(text, i) == '\t') {
			i += step;
		}
		return i < 0 || i >= text.length() || text.charAt(i) == '\n' || text.charAt(i) == '\r';
	}

	/**
	 * Returns whether a stretch holds nothing but white space and commas.
	 */
	public static boolean onlyCommasBetween(String text, int from, int to) {
		int i = to;
		while (i > from && (JsonText.isSpace(text.charAt(i - 1)) || Character.isSpaceChar(text.charAt(i - 1))
				|| isTokenizerMark(text.charAt(i - 1)) || toAscii(text.charAt(i - 1)) == ',')) {
			i--;
		}
		return i == from;
	}

	/**
	 * Returns the character at an index, or NUL outside the text.
	 */
	public static char at(String text, int index) {
		return (index >= 0 && index < text.length()) ? text.charAt(index) : '\0';
	}

	public static boolean matchesAt(Pattern pattern, String text, int index) {
		return pattern.matcher(text).region(index, text.length()).lookingAt();
	}

	public static boolean startsComment(String text, int index) {
		char c = at(text, index);
		char next = at(text, index + 1);
		return (c == '/' && (next == '/' || next == '*')) || (c == '#' && next == ' ');
	}

	/**
	 * Returns whether something that only looks like white space is at an index: a
	 * no-break, wide or zero-width space, a tokenizer's mark, or a line break that is
	 * written as an escape.
	 */
	public static boolean startsFalseSpace(String text, int index) {
		char c = at(text, index);
		if (c == '\\') {
			return at(text, index + 1) == 'n' && !Character.isLetter(at(text, index + 2));
		}
		return c > '~' && (Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT || isTokenizerMark(c));
	}

}
