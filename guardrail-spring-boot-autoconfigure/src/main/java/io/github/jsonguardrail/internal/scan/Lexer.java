package io.github.jsonguardrail.internal.scan;

import java.util.HexFormat;
import java.util.regex.Pattern;

import io.github.jsonguardrail.internal.type.JsonText;
import org.jspecify.annotations.Nullable;

/**
 * Splits text into {@link Token tokens}, noting the {@link Slip} that each one makes.
 */
final class Lexer {

	private static final Pattern LATEX_N = Pattern.compile("n(?:e|eq|eg|u|abla|otin|mid|leq|geq)(?![a-zA-Z])");

	private final String text;

	private int start;

	private int end;

	private @Nullable Slip slip;

	private int slipAt;

	/** Remembered, so that many unclosed comments do not each search the whole text. */
	private int noCommentEndsAfter = Integer.MAX_VALUE;

	Lexer(String text) {
		this.text = text;
	}

	static boolean isWordPart(char c) {
		return Character.isLetterOrDigit(c) || c == '_' || c == '-' || c == '.' || c == '+' || c == '$';
	}

	static boolean isQuote(char c) {
		return c == '"' || c == '\'';
	}

	/**
	 * Returns the character at an index, or NUL outside the text.
	 */
	static char at(String text, int index) {
		return (index >= 0 && index < text.length()) ? text.charAt(index) : '\0';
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
		return c > '~' && (Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT);
	}

	/**
	 * Returns whether the backslash at an index starts one of JSON's escapes.
	 */
	static boolean startsEscape(String text, int index) {
		char c = at(text, index + 1);
		if (c != 'u') {
			return "\"\\/bfnrt".indexOf(c) >= 0;
		}
		for (int i = index + 2; i < index + 6; i++) {
			if (!HexFormat.isHexDigit(at(text, i))) {
				return false;
			}
		}
		return true;
	}

	int start() {
		return this.start;
	}

	int end() {
		return this.end;
	}

	@Nullable Slip slip() {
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
		if (this.start == this.text.length()) {
			this.end = this.start;
			return Token.END;
		}
		this.end = this.start + 1;
		char c = this.text.charAt(this.start);
		return switch (c) {
			case '{' -> Token.OPEN_OBJECT;
			case '}' -> Token.CLOSE_OBJECT;
			case '[' -> Token.OPEN_ARRAY;
			case ']' -> Token.CLOSE_ARRAY;
			case ',' -> Token.COMMA;
			case ':' -> Token.COLON;
			case '"', '\'' -> string(c);
			case '/', '#' -> startsComment(this.text, this.start) ? comment() : Token.OTHER;
			default -> isWordPart(c) ? word() : other();
		};
	}

	private Token string(char quote) {
		if (quote == '\'') {
			note(Slip.SINGLE_QUOTES, this.start);
		}
		boolean control = false;
		boolean escape = false;
		boolean stray = false;
		boolean command = false;
		for (int i = this.start + 1; i < this.text.length(); i++) {
			char c = this.text.charAt(i);
			if (c == quote) {
				this.end = i + 1;
				if ((stray && escape) || (control && command)) {
					this.slip = Slip.AMBIGUOUS_BACKSLASH;
				}
				return Token.STRING;
			}
			if (c < ' ') {
				control = true;
				note(Slip.CONTROL_CHARACTER, i);
			}
			else if (c == '\\') {
				char escaped = at(this.text, i + 1);
				if (escaped == '\'' || startsEscape(this.text, i)) {
					if (escaped == '\'') {
						note(Slip.ESCAPED_APOSTROPHE, i);
					}
					escape = true;
					command = command || mayBeCommand(i);
					i++;
				}
				else {
					stray = true;
					note(Slip.STRAY_BACKSLASH, i);
				}
			}
		}
		this.end = this.text.length();
		return Token.UNCLOSED_STRING;
	}

	/**
	 * Returns whether a valid escape could as well be the start of a LaTeX command or a
	 * folder's name. A real line break is often followed by a word, so for that only
	 * known commands count.
	 */
	private boolean mayBeCommand(int backslash) {
		char escaped = at(this.text, backslash + 1);
		if (!Character.isLetter(at(this.text, backslash + 2))) {
			return false;
		}
		return (escaped == 'n') ? LATEX_N.matcher(this.text).region(backslash + 1, this.text.length()).lookingAt()
				: "bfrt".indexOf(escaped) >= 0;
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
		int first = JsonText.skipSpace(this.text, body);
		boolean elides = first < this.end && (this.text.startsWith("...", first) || this.text.charAt(first) == '…');
		note(elides ? Slip.ELISION : Slip.COMMENT, this.start);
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
		note(Slip.FALSE_SPACE, this.start);
		return Token.COMMENT;
	}

	private Token word() {
		while (this.end < this.text.length() && isWordPart(this.text.charAt(this.end))) {
			this.end++;
		}
		if (isNumber()) {
			return Token.NUMBER;
		}
		if (is("True") || is("False") || is("None")) {
			note(Slip.PYTHON_LITERAL, this.start);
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

	private boolean isNumber() {
		int i = (this.text.charAt(this.start) == '-') ? this.start + 1 : this.start;
		i = (at(this.text, i) == '0') ? i + 1 : digits(i);
		if (at(this.text, i) == '.') {
			i = digits(i + 1);
		}
		if (at(this.text, i) == 'e' || at(this.text, i) == 'E') {
			i = digits((at(this.text, i + 1) == '+' || at(this.text, i + 1) == '-') ? i + 2 : i + 1);
		}
		return i == this.end;
	}

	/**
	 * Returns the index after one or more digits, or -1 where there are none.
	 */
	private int digits(int from) {
		int i = from;
		while (at(this.text, i) >= '0' && at(this.text, i) <= '9') {
			i++;
		}
		return (i > from) ? i : -1;
	}

	private void note(Slip found, int index) {
		if (this.slip == null) {
			this.slip = found;
			this.slipAt = index;
		}
	}

}
