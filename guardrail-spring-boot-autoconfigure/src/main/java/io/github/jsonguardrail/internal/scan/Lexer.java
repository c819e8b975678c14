package io.github.jsonguardrail.internal.scan;

import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.json.JsonText;
import org.jspecify.annotations.Nullable;

/**
 * Splits text into {@link Token tokens}, noting the {@link SyntaxDeviation} that each one
 * makes.
 */
final class Lexer {

	private static final char FIRST_IDEOGRAPH = '\u2E80';

	private static final String FULL_WIDTH = "｛｝［］，：";

	private static final String HALF_WIDTH = "{}[],:";

	private final String text;

	private int start;

	private int end;

	/** How many quotes are on each side of the token. */
	private int quotes;

	private final InnerQuotes innerQuotes;

	private @Nullable SyntaxDeviation slip;

	private int slipAt;

	/** Remembered, so that many unclosed comments do not each search the whole text. */
	private int noCommentEndsAfter = Integer.MAX_VALUE;

	Lexer(String text) {
		this.text = text;
		this.innerQuotes = new InnerQuotes(text);
	}

	static boolean isWordPart(char c) {
		return (Character.isLetterOrDigit(c) && !isTokenizerMark(c)) || c == '_' || c == '-' || c == '.' || c == '+'
				|| c == '$';
	}

	/**
	 * Returns whether a character is a digit or letter of a script that sets a quotation
	 * or a list apart with spaces.
	 */
	static boolean isSpacedScript(char c) {
		return c < FIRST_IDEOGRAPH && Character.isLetterOrDigit(c) && !isTokenizerMark(c);
	}

	/**
	 * Returns whether a character is what a tokenizer writes for a space, a line break or
	 * a tab. A faulty server leaves these in the text.
	 */
	static boolean isTokenizerMark(char c) {
		return c == '▁' || c == 'Ġ' || c == 'Ċ' || c == 'ĉ';
	}

	/**
	 * Returns the ASCII form of a full-width delimiter, and any other character as it is.
	 */
	static char plain(char c) {
		int index = (c >= '，') ? FULL_WIDTH.indexOf(c) : -1;
		return (index >= 0) ? HALF_WIDTH.charAt(index) : c;
	}

	static boolean hasLineBreak(String text, int from, int to) {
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
	static boolean reachesLineEnd(String text, int from, int step) {
		int i = from;
		while (at(text, i) == ' ' || at(text, i) == '\t') {
			i += step;
		}
		return i < 0 || i >= text.length() || text.charAt(i) == '\n' || text.charAt(i) == '\r';
	}

	/**
	 * Returns whether a stretch holds nothing but white space and commas.
	 */
	static boolean onlyCommasBetween(String text, int from, int to) {
		int i = to;
		while (i > from && (JsonText.isSpace(text.charAt(i - 1)) || Character.isSpaceChar(text.charAt(i - 1))
				|| isTokenizerMark(text.charAt(i - 1)) || plain(text.charAt(i - 1)) == ',')) {
			i--;
		}
		return i == from;
	}

	/**
	 * Returns the character at an index, or NUL outside the text.
	 */
	static char at(String text, int index) {
		return (index >= 0 && index < text.length()) ? text.charAt(index) : '\0';
	}

	static boolean matchesAt(Pattern pattern, String text, int index) {
		return pattern.matcher(text).region(index, text.length()).lookingAt();
	}

	static boolean startsComment(String text, int index) {
		char c = at(text, index);
		char next = at(text, index + 1);
		return (c == '/' && (next == '/' || next == '*')) || (c == '#' && next == ' ');
	}

	/**
	 * Returns whether something that only looks like white space is at an index: a
	 * no-break, wide or zero-width space, or a line break that is written as an escape.
	 */
	static boolean startsFalseSpace(String text, int index) {
		char c = at(text, index);
		if (c == '\\') {
			return at(text, index + 1) == 'n' && !Character.isLetter(at(text, index + 2));
		}
		return c > '~' && (Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT || isTokenizerMark(c));
	}

	int start() {
		return this.start;
	}

	int end() {
		return this.end;
	}

	/**
	 * Returns the token's text, without the quotes of a string.
	 */
	String content() {
		return this.text.substring(this.start + this.quotes, this.end - this.quotes);
	}

	@Nullable SyntaxDeviation slip() {
		return this.slip;
	}

	int slipAt() {
		return this.slipAt;
	}

	Token next() {
		return next(this.end);
	}

	Token next(int from) {
		this.start = JsonText.skipSpace(this.text, from);
		this.slip = null;
		this.quotes = 0;
		if (this.start == this.text.length()) {
			this.end = this.start;
			return Token.END;
		}
		this.end = this.start + 1;
		char c = plain(this.text.charAt(this.start));
		if (c != this.text.charAt(this.start)) {
			note(SyntaxDeviation.FULL_WIDTH, this.start);
		}
		return switch (c) {
			case '{' -> Token.OPEN_OBJECT;
			case '}' -> Token.CLOSE_OBJECT;
			case '[' -> Token.OPEN_ARRAY;
			case ']' -> Token.CLOSE_ARRAY;
			case ',' -> Token.COMMA;
			case ':' -> Token.COLON;
			case '/', '#' -> startsComment(this.text, this.start) ? comment() : Token.OTHER;
			default -> Quotes.opensString(c) ? string(c) : (isWordPart(c) ? word() : other());
		};
	}

	/**
	 * Lengthens the current string, which is a property's value, over any unescaped
	 * quotes in it that leave it one reading.
	 */
	void extendOverInnerQuotes() {
		if (this.quotes != 1 || this.text.charAt(this.start) != '"') {
			return;
		}

		int closer = this.innerQuotes.closer(this.start, this.end - 1);
		if (closer >= 0) {
			this.slip = null;
			note(SyntaxDeviation.INNER_QUOTES, this.end - 1);
			this.end = closer + 1;
			inspectString();
		}
	}

	private Token string(char quote) {
		boolean straight = Quotes.isStraight(quote);
		int length = (straight && at(this.text, this.start + 1) == quote && at(this.text, this.start + 2) == quote) ? 3
				: 1;
		int closer = Quotes.closer(this.text, this.start + length, quote, length);
		if (closer < 0) {
			this.end = this.text.length();
			return Token.UNCLOSED_STRING;
		}
		this.end = closer + length;
		this.quotes = length;
		if (length > 1 && ((closer > this.start + length && at(this.text, this.start + length) == quote)
				|| at(this.text, this.end) == quote)) {
			note(SyntaxDeviation.FOUR_QUOTES, this.start);
		}
		else if (!straight) {
			note(SyntaxDeviation.CURLY_QUOTES, this.start);
		}
		else if (length > 1 || quote != '"') {
			note((length > 1) ? SyntaxDeviation.TRIPLE_QUOTES : SyntaxDeviation.SINGLE_QUOTES, this.start);
		}
		inspectString();
		return Token.STRING;
	}

	private void inspectString() {
		int from = this.start + this.quotes;
		int to = this.end - this.quotes;
		for (int i = from; i < to && this.slip == null; i++) {
			char c = this.text.charAt(i);
			if (c < ' ') {
				note(SyntaxDeviation.CONTROL_CHARACTER, i);
			}
			else if (c == '\\' && Escapes.isValid(this.text, i)) {
				i++;
			}
			else if (c == '\\') {
				note((this.text.charAt(i + 1) == '\'') ? SyntaxDeviation.ESCAPED_APOSTROPHE
						: SyntaxDeviation.STRAY_BACKSLASH, i);
			}
		}
		if (this.slip != null) {
			boolean mayBeMixed = this.slip == SyntaxDeviation.CURLY_QUOTES || this.slip == SyntaxDeviation.INNER_QUOTES;
			SyntaxDeviation ambiguity = (mayBeMixed && Quotes.mismatchedCloser(this.text, this.start, to) >= 0)
					? SyntaxDeviation.MIXED_QUOTES
					: Escapes.ambiguity(this.text, from, to, this.slip == SyntaxDeviation.INNER_QUOTES);
			this.slip = (ambiguity != null) ? ambiguity : this.slip;
		}
	}

	private Token comment() {
		int body = this.start + 2;
		if (this.text.startsWith("/*", this.start)) {
			int close = (body < this.noCommentEndsAfter) ? this.text.indexOf("*/", body) : -1;
			if (close < 0) {
				this.noCommentEndsAfter = Math.min(body, this.noCommentEndsAfter);
				return Token.OTHER;
			}
			this.end = close + 2;
		}
		else {
			while (this.end < this.text.length() && this.text.charAt(this.end) != '\n'
					&& this.text.charAt(this.end) != '\r') {
				this.end++;
			}
		}
		note(SyntaxDeviation.COMMENT, this.start);
		return Token.COMMENT;
	}

	/**
	 * False space passes for a comment, so that the block around it is still seen whole.
	 */
	private Token other() {
		if (!startsFalseSpace(this.text, this.start)) {
			return Token.OTHER;
		}
		this.end += (this.text.charAt(this.start) == '\\') ? 1 : 0;
		note(SyntaxDeviation.FALSE_SPACE, this.start);
		return Token.COMMENT;
	}

	private Token word() {
		while (this.end < this.text.length() && isWordPart(this.text.charAt(this.end))) {
			this.end++;
		}
		if (JsonText.NUMBER.matcher(this.text).region(this.start, this.end).matches()) {
			return Token.NUMBER;
		}
		if (is("True") || is("False") || is("None")) {
			note(SyntaxDeviation.PYTHON_LITERAL, this.start);
			return is("None") ? Token.NULL : Token.BOOLEAN;
		}
		if (is("true") || is("false")) {
			return Token.BOOLEAN;
		}
		return is("null") ? Token.NULL : Token.WORD;
	}

	private boolean is(String word) {
		return this.end - this.start == word.length() && this.text.startsWith(word, this.start);
	}

	private void note(SyntaxDeviation found, int index) {
		if (this.slip == null) {
			this.slip = found;
			this.slipAt = index;
		}
	}

}
