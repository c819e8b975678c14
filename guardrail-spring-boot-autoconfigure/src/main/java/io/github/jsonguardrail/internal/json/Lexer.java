package io.github.jsonguardrail.internal.json;

import org.jspecify.annotations.Nullable;

/**
 * Splits text into {@link Token tokens}. It reads JSON as models write it, and notes the
 * {@link SyntaxDeviation} of a token that standard JSON would not allow. The accessors
 * describe the token that was read last.
 */
public final class Lexer {

	private final String text;

	private int start;

	private int end;

	/** How many quotes are on each side of the token. */
	private int quotes;

	private final InnerQuotes innerQuotes;

	private @Nullable SyntaxDeviation deviation;

	private int deviationAt;

	/**
	 * No block comment ends after this index. Without it, each unclosed comment would
	 * search the whole text.
	 */
	private int noCommentEndsAfter = Integer.MAX_VALUE;

	public Lexer(String text) {
		this.text = text;
		this.innerQuotes = new InnerQuotes(text);
	}

	/**
	 * Returns the first key of the object at an index, as it is written, or an empty
	 * string where there is none.
	 */
	public static String firstKey(String text, int start) {
		Lexer lexer = new Lexer(text);
		return (lexer.next(start) == Token.OPEN_OBJECT && lexer.next().canBeKey()) ? lexer.content() : "";
	}

	public int start() {
		return this.start;
	}

	public int end() {
		return this.end;
	}

	/**
	 * Returns the token's text, without the quotes of a string.
	 */
	public String content() {
		return this.text.substring(this.start + this.quotes, this.end - this.quotes);
	}

	public @Nullable SyntaxDeviation deviation() {
		return this.deviation;
	}

	public int deviationAt() {
		return this.deviationAt;
	}

	public Token next() {
		return next(this.end);
	}

	public Token next(int from) {
		this.start = JsonText.skipSpace(this.text, from);
		this.deviation = null;
		this.quotes = 0;
		if (this.start == this.text.length()) {
			this.end = this.start;
			return Token.END;
		}
		this.end = this.start + 1;
		char c = Chars.toAscii(this.text.charAt(this.start));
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
			case '/', '#' -> Chars.startsComment(this.text, this.start) ? comment() : Token.OTHER;
			default -> Quotes.opensString(c) ? string(c) : (Chars.isWordPart(c) ? word() : other());
		};
	}

	/**
	 * Lengthens the current string, which is a property's value, over any unescaped
	 * quotes in it that leave it one reading.
	 */
	public void extendOverInnerQuotes() {
		if (this.quotes != 1 || this.text.charAt(this.start) != '"') {
			return;
		}

		int closer = this.innerQuotes.closer(this.start, this.end - 1);
		if (closer >= 0) {
			this.deviation = null;
			note(SyntaxDeviation.INNER_QUOTES, this.end - 1);
			this.end = closer + 1;
			inspectString();
		}
	}

	private Token string(char quote) {
		boolean straight = Quotes.isStraight(quote);
		int length = (straight && Chars.at(this.text, this.start + 1) == quote
				&& Chars.at(this.text, this.start + 2) == quote) ? 3 : 1;
		int plainEnd = (quote == '"' && length == 1) ? endOfPlainString() : -1;
		if (plainEnd >= 0) {
			this.end = plainEnd;
			this.quotes = 1;
			return Token.STRING;
		}
		int closer = Quotes.closer(this.text, this.start + length, quote, length);
		if (closer < 0) {
			this.end = this.text.length();
			return Token.UNCLOSED_STRING;
		}
		this.end = closer + length;
		this.quotes = length;
		boolean startsWithQuote = closer > this.start + length && this.text.charAt(this.start + length) == quote;
		if (length > 1 && (startsWithQuote || Chars.at(this.text, this.end) == quote)) {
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

	/**
	 * Returns the index after the current string where that has no backslash and no
	 * control character, and otherwise -1. Most strings have neither, and so need only
	 * this one pass.
	 */
	private int endOfPlainString() {
		for (int i = this.start + 1; i < this.text.length(); i++) {
			char c = this.text.charAt(i);
			if (c == '"' || c == '\\' || c < ' ') {
				return (c == '"') ? i + 1 : -1;
			}
		}
		return -1;
	}

	private void inspectString() {
		int from = this.start + this.quotes;
		int to = this.end - this.quotes;
		for (int i = from; i < to && this.deviation == null; i++) {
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
		if (this.deviation != null) {
			boolean mayBeMixed = this.deviation == SyntaxDeviation.CURLY_QUOTES
					|| this.deviation == SyntaxDeviation.INNER_QUOTES;
			SyntaxDeviation ambiguity = (mayBeMixed && Quotes.mismatchedCloser(this.text, this.start, to) >= 0)
					? SyntaxDeviation.MIXED_QUOTES
					: Escapes.ambiguity(this.text, from, to, this.deviation == SyntaxDeviation.INNER_QUOTES);
			this.deviation = (ambiguity != null) ? ambiguity : this.deviation;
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
	 * Reads any other character. False space is returned as a comment, which a parser
	 * skips, so that it still finds the end of the block.
	 */
	private Token other() {
		if (!Chars.startsFalseSpace(this.text, this.start)) {
			return Token.OTHER;
		}
		this.end += (this.text.charAt(this.start) == '\\') ? 1 : 0;
		note(SyntaxDeviation.FALSE_SPACE, this.start);
		return Token.COMMENT;
	}

	private Token word() {
		while (this.end < this.text.length() && Chars.isWordPart(this.text.charAt(this.end))) {
			this.end++;
		}
		if (isNumber()) {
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

	/** Returns whether the current word is a number by JSON's grammar. */
	private boolean isNumber() {
		int integer = this.start + ((this.text.charAt(this.start) == '-') ? 1 : 0);
		int i = (Chars.at(this.text, integer) == '0') ? integer + 1 : skipDigits(integer);
		if (Chars.at(this.text, i) == '.') {
			i = skipDigits(i + 1);
		}
		if (Chars.at(this.text, i) == 'e' || Chars.at(this.text, i) == 'E') {
			boolean signed = Chars.at(this.text, i + 1) == '+' || Chars.at(this.text, i + 1) == '-';
			i = skipDigits(i + (signed ? 2 : 1));
		}
		return i == this.end;
	}

	/** Returns the index after a run of digits, or -1 where no digit is at the index. */
	private int skipDigits(int from) {
		int i = from;
		while (Chars.at(this.text, i) >= '0' && Chars.at(this.text, i) <= '9') {
			i++;
		}
		return (i > from) ? i : -1;
	}

	private boolean is(String word) {
		return this.end - this.start == word.length() && this.text.startsWith(word, this.start);
	}

	private void note(SyntaxDeviation found, int index) {
		if (this.deviation == null) {
			this.deviation = found;
			this.deviationAt = index;
		}
	}

}
